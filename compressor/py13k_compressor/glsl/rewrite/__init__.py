"""Rewrites that leave every pixel as it was.

Nothing reorders floating-point arithmetic, or drops an effect or a value that could be read. Only the two sides of one
`+` or `*` are ever swapped, which gives the same bits.

- `0.50`, `1000.0`, `3.14159265358979` => `.5`, `1e3`, `3.1415927`. Held back: for doubles, and numbers outside a
  float's normal range.
- `vec2(1., 0.)`, `a * 2.` => `vec2(1,0)`, `a*2`. Held back: the second on ES and 1.10. Never in a function's arguments.
- `2. * 3.`, `float(3)`, `true ? a : b` => `6.`, `3.`, `a`. Held back: if single and double precision would disagree.
- `a * 1.`, `a - -b`, `!(a == b)` => `a`, `a+b`, `a!=b`. Held back: if the type would change.
- `a * (b / c)` => `b/c*a`. Held back: for a product with a matrix.
- `a = a * b`, `a += 1` => `a*=b`, `++a`.
- `vec4(vec3(v.r, v.g, a), 1)` => `vec4(v.xy,a,1)`. Held back: if an inner constructor rounds.
- `v * vec3(a, a, a)`, `v.zyx.xy` => `v*a`, `v.zy`.
- `const float K = 2.; f(K);` => `f(2.);`. Held back: if repeating it would be longer.
- `float a = f(); return a * 2.;` => `return f()*2;`. Held back: past a write to what it reads, into a loop, or into an
  index. A derivative or a texture read never moves into a branch.
- `a = f(); a = a * 2.;` => `a=f()*2;`. Held back: as above.
- A function that is called once => Its body. Held back: if it has an early `return` or over 200 statements, or its call
  may be skipped.
- Unused functions, variables and structs; code after a jump => Nothing. Held back: an initialiser's effects stay.
- `if (c) a = b; else a = d;` => `a=c?b:d;`. Held back: if a side has an effect or a derivative, and on ES.
- `if (c) return a; else return b;` => `return c?a:b;`. Held back: as above.
- `if (a) { if (b) { c = 1; d = 2; } }` => `if(a&&b)c=1,d=2;`. Held back: braces stay round a `void` call, and before an
  `else` that could be taken for an inner one's.
- `float a = 1.; vec2 b; float c = 2.;` => `float a=1,c=2;vec2 b;`. Held back: inputs and outputs keep their order.
- `float a = f(); g(a); float b = h();` => `float a=f();g(a);a=h();`.
- `const`, `in` on a parameter, `core`, a needless prototype => Nothing. Held back: `const` where a constant is
  required.

On ES, or with no `#version`, an operation takes its precision from its operands. There, and in a shader that uses
`precise`, nothing is folded, moved or inlined.

Names are reused across scopes. `py13k glsl` searches for those that deflate best. In a game they follow one plan, so
that what shaders share, such as an include, reads the same in each and the packer stores it once.
"""
