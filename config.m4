PHP_ARG_ENABLE([bashbox],
  [whether to enable BashBox],
  [AS_HELP_STRING([--enable-bashbox], [Enable BashBox, a sandboxed bash])])

if test "$PHP_BASHBOX" != "no"; then
  PHP_REQUIRE_CXX()

  dnl PCRE2 matches text that is not valid UTF-8 safely from 10.36 on. libcurl refuses spaces in URLs from 7.78 on.
  PKG_CHECK_MODULES([BASHBOX], [re2 libpcre2-8 >= 10.36 libutf8proc libcurl >= 7.78.0 libcrypto zlib libarchive])
  PHP_EVAL_LIBLINE([$BASHBOX_LIBS -lm -lpthread], [BASHBOX_SHARED_LIBADD])
  PHP_SUBST([BASHBOX_SHARED_LIBADD])

  dnl Every source file below ext/ and src/ is part of the extension.
  bashbox_root=PHP_EXT_SRCDIR([bashbox])
  bashbox_c_sources=$(cd "$bashbox_root" && echo $(find ext src -name '*.c' | sort))
  bashbox_cxx_sources=$(cd "$bashbox_root" && echo $(find src -name '*.cc' | sort))
  bashbox_folders=$(cd "$bashbox_root" && find ext src -type d)

  bashbox_flags="$BASHBOX_CFLAGS -iquote $bashbox_root/src -D_GNU_SOURCE -DZEND_ENABLE_STATIC_TSRMLS_CACHE=1"
  bashbox_flags="$bashbox_flags -fvisibility=hidden -fno-strict-aliasing"
  test "$PHP_DEBUG" = 1 || bashbox_flags="$bashbox_flags -DNDEBUG"
  AX_CHECK_COMPILE_FLAG([-fno-plt], [bashbox_flags="$bashbox_flags -fno-plt"])

  dnl Link-time optimization, unless the user has chosen the flags. Only gcc takes the second option, and only gcc
  dnl needs none of them again when it links, where libtool would drop them.
  bashbox_lto="-flto=auto -flto-partition=balanced"
  if test -z "$ac_env_CFLAGS_set"; then
    AX_CHECK_COMPILE_FLAG([$bashbox_lto], [bashbox_flags="$bashbox_flags $bashbox_lto"],, [-Werror])
  fi

  PHP_NEW_EXTENSION([bashbox], [$bashbox_c_sources], [$ext_shared],, [-std=gnu11 $bashbox_flags], [cxx])
  PHP_ADD_SOURCES_X([$ext_dir], [$bashbox_cxx_sources], [-std=c++17 $bashbox_flags], [shared_objects_bashbox], [yes])
  for bashbox_folder in $bashbox_folders; do
    PHP_ADD_BUILD_DIR([$ext_builddir/$bashbox_folder])
  done
fi
