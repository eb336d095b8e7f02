/* Preloaded ahead of AddressSanitizer, so that a stock PHP can load a sanitized extension.
 *
 * It starts the sanitizer before any other library's constructor, and clears RTLD_DEEPBIND, with which PHP opens
 * extensions and which the sanitizer refuses. */
#include <dlfcn.h>

void __asan_init(void);

__attribute__((constructor)) static void start_sanitizer(void)
{
    __asan_init();
}

void *dlopen(const char *file, int mode)
{
    void *(*next)(const char *, int) = dlsym(RTLD_NEXT, "dlopen");
    return next(file, mode & ~RTLD_DEEPBIND);
}
