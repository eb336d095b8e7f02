# Part of ./dev: the Debian and Ubuntu packages that it needs.

build_packages=(
    g++ make pkg-config php-cli php-dev ca-certificates
    libre2-dev libpcre2-dev libutf8proc-dev libcurl4-openssl-dev libssl-dev zlib1g-dev libarchive-dev
)
lint_packages=(clang-format clang-tidy)
laravel_packages=(composer php-mbstring php-xml redis-server)
fuzz_packages=(clang libclang-rt-dev)
test_packages=(php-fpm tzdata gawk git php-parser php-pear)

# Some needs are met without the package itself: by a PHP from elsewhere, or by a differently named package.
is_otherwise_met() {
    case $1 in
    php-cli) command -v php ;;
    php-mbstring | php-xml) php --ri "${1#php-}" ;;
    php-pear) command -v pecl ;;
    php-dev) command -v php-config ;;
    libcurl4-openssl-dev) pkg-config --exists libcurl ;;
    libclang-rt-dev) compgen -G "$(clang -print-resource-dir)/lib/*/libclang_rt.fuzzer*" ;;
    *) command -v "$1" ;;
    esac &>/dev/null
}

# Installs those of the packages that are missing. On other systems, that is left to the user.
require_packages() {
    command -v apt-get >/dev/null || return 0
    local package installed missing=() as_root=()
    installed=$(dpkg-query -W -f '${Package}:${db:Status-Status}\n' "$@" 2>/dev/null || true)
    for package; do
        [[ $'\n'$installed == *$'\n'$package:installed* ]] || is_otherwise_met "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get -qq update >&2 </dev/null
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "${missing[@]}" \
        >/dev/null </dev/null
}

# Prints the path of a program from conda-forge, whose package has the same name. Fails where micromamba is missing.
from_conda() {
    local folder=$PWD/.build/conda-$1
    [[ -x $folder/bin/$1 ]] || micromamba create -q -y -p "$folder" -c conda-forge "$1" >/dev/null &&
        echo "$folder/bin/$1"
}

# Installs what the composer.json in a folder asks for, for the PHP in use.
composer_update() {
    COMPOSER_ALLOW_SUPERUSER=1 "$php" "$(command -v composer)" -n -q -d "$1" update
}
