/* The extension's section of phpinfo(). */
#include "module.h"

#include <ext/standard/info.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <archive.h>
#include <curl/curl.h>
#include <openssl/crypto.h>
#include <pcre2.h>
#include <utf8proc.h>
#include <zlib.h>

/* The versions are those of the libraries as loaded. RE2 does not tell its own. */
PHP_MINFO_FUNCTION(bashbox)
{
    char pcre[64]; /* PCRE2 asks for 24 */
    pcre2_config(PCRE2_CONFIG_VERSION, pcre);

    php_info_print_table_start();
    php_info_print_table_row(2, "BashBox support", "enabled");
    php_info_print_table_row(2, "Version", PHP_BASHBOX_VERSION);
    php_info_print_table_row(2, "libarchive", archive_version_string());
    php_info_print_table_row(2, "libcurl", curl_version_info(CURLVERSION_NOW)->version);
    php_info_print_table_row(2, "OpenSSL", OpenSSL_version(OPENSSL_VERSION));
    php_info_print_table_row(2, "PCRE2", pcre);
    php_info_print_table_row(2, "utf8proc", utf8proc_version());
    php_info_print_table_row(2, "zlib", zlibVersion());
    php_info_print_table_end();
}
