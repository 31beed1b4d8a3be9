"""What the GitHub Action needs of git.

What the head is compared with, by what is checked out:

- The merge commit that `actions/checkout` gives a pull request: its first parent: the very `main` that was merged in.
- The pull request's own head: where it last forked from, or merged, the base branch. A shallow clone is deepened to
  find that.
- Any, with a `base` other than the pull request's: that commit. For a push, `base: ${{ github.event.before }}`.

Only the two commits differ between the builds. The base is built by the same py13k, in a folder of the same name. A
file that the commits do not differ in is taken from the workspace, as earlier steps have generated or edited it; the
summary names such parts, whose growth only a `baseline` can show. Submodules and Git LFS files are fetched for the base
if the job has them.
"""
