"""What looks like a credential, by its name or by its content."""

import re

SETTINGS_ENDINGS = r"(\.(json|ya?ml|toml|ini|cfg|conf|txt|xml|properties|pickle|pkl))?"
NAME = re.compile(
    r"id_(rsa|dsa|ecdsa|ed25519).*|.*\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|ovpn|env)|\.env\..*|\.envrc"
    r"|[._](netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials)|butler_creds"
    r"|(.*[._-])?(secrets|credentials?|api[_-]?keys?|(access|auth|api|bot)[_-]?token|client[_-]secret.*"
    rf"|service[_-]account.*){SETTINGS_ENDINGS}|\.?(token|secret|passwords?)(\.(json|ya?ml|toml|ini|cfg|pickle))?"
    r"|token\.txt",
    re.IGNORECASE,
)
FOLDERS = (".ssh", ".aws", ".gnupg")
# Each begins with a literal, which the search is quick to find.
CONTENTS = [
    re.compile(pattern)
    for pattern in (
        rb"PRIVATE KEY( BLOCK)?-----",
        rb"PuTTY-User-Key-File-",
        rb"AKIA(?<![0-9A-Za-z+/]AKIA)[0-9A-Z]{16}(?![0-9A-Za-z+/])",
        rb"gh[pousr]_[0-9A-Za-z]{36}",
        rb"github_pat_\w{22}",
        rb"glpat-[\w-]{20}",
        rb"xox[abprs]-\d[\w-]{10}",
        rb"sk[-_](?<![\w-]sk.)(?=[\w-]{0,80}\d)(?=[\w-]{0,80}[A-Z])[\w-]{24}",
        rb"AIza(?<![0-9A-Za-z+/]AIza)[\w-]{35}(?![0-9A-Za-z+/])",
        rb"Bearer (?=[\w.+/-]{0,200}\d)[\w.+/-]{20}",
        rb"""assword["']?\s{0,8}[:=]\s{0,8}["'](?=[^"'\s]*[a-z])(?=[^"'\s]*\d)(?=[^"'\s]*[A-Z!@#$*])[^"'\s]{8,64}["']""",
        rb"pypi-AgE[\w-]{40}",
        rb"discord(app)?\.com/api/webhooks/\d+/[\w-]{20}",
        rb"://[\w.-]{1,64}:[^\s/@{}%$<>]{6,64}@\w",
    )
]
ASSIGNED = re.compile(
    rb"""(?:key|token|secret|password|passwd)(?:["']?\s{0,8}[:=]|["'],|: ?[\w\[\]]{1,12} ?=)[\s(]{0,40}(?:b?["'])?"""
    rb"(?=[a-z_.+/=-]{0,200}\d)(?=[\d_.+/=-]{0,200}[a-z])([\w.+/=-]{20,200})"
)
LABEL = re.compile(rb"((api|access|secret|private|auth)[_ -]?key|token|secret|password|passwd)$")
WORDS = re.compile(rb"([a-z]*\d{0,3}[_./-])+[a-z]*\d{0,3}|.*\.[a-z][a-z3]{2,3}")
MOST_SEARCHED = 2**20


def is_named_like_a_credential(name: str) -> bool:
    *folders, base = name.split("/")
    return bool(NAME.fullmatch(base)) or any(folder in FOLDERS for folder in folders)


def holds_a_credential(content: bytes) -> bool:
    text = content[:MOST_SEARCHED].replace(b"\0", b"")  # which makes ASCII of UTF-16
    if any(pattern.search(text) for pattern in CONTENTS):
        return True
    text = text.lower()
    for found in ASSIGNED.finditer(text):
        label = re.split(rb"""["'\s:=,]""", found[0])[0]
        is_labelled = LABEL.search(text[max(found.start() - 8, 0) : found.start()] + label)
        if is_labelled and not WORDS.fullmatch(found[1]):  # as in `"secret": "levels/secret_room_2.json"`
            return True
    return False
