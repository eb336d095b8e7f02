/* The formats that file knows by a signature, and what their headers say. */
#include "base/calendar.h"
#include "commands/files/file.h"

enum { TAR_BLOCK = 512, TAR_SUM = 148, TAR_SUM_SIZE = 8, TAR_MAGIC = 257, SEARCHED = 4096 };

static unsigned little(const bb_sample *sample, size_t offset, size_t size)
{
    return (unsigned)bb_sample_number(sample->bytes, offset, size, false);
}

static unsigned big(const bb_sample *sample, size_t offset, size_t size)
{
    return (unsigned)bb_sample_number(sample->bytes, offset, size, true);
}

static bool has_at(const bb_sample *sample, size_t offset, const char *text)
{
    return bb_str_starts(bb_str_drop(sample->bytes, offset), bb_str_of(text));
}

static bool mentions(const bb_sample *sample, const char *text)
{
    return bb_scan_find(bb_str_take(sample->bytes, SEARCHED), bb_str_of(text)) != BB_NOT_FOUND;
}

bool bb_sample_tar(bb_sample *sample)
{
    uint64_t recorded, sum = 0;
    bb_str digits = bb_str_trim_start(bb_str_slice(sample->bytes, TAR_SUM, TAR_SUM + TAR_SUM_SIZE));
    if (sample->bytes.len < TAR_BLOCK || !bb_scan_uint(digits, 8, &recorded, NULL))
        return false;
    for (size_t i = 0; i < TAR_BLOCK; i++)
        sum += i - TAR_SUM < TAR_SUM_SIZE ? ' ' : (unsigned char)sample->bytes.ptr[i];
    return sum == recorded && bb_sample_is(sample, "application/x-tar", "%star archive%s",
                                           has_at(sample, TAR_MAGIC, "ustar") ? "POSIX " : "",
                                           has_at(sample, TAR_MAGIC, "ustar  ") ? " (GNU)" : "");
}

static bool describe_gzip(bb_sample *sample)
{
    enum { HAS_EXTRA = 4, HAS_NAME = 8, HEADER = 10, UNIX = 3, NTFS = 11 };
    bb_buf *out = &sample->description;
    unsigned flags = little(sample, 3, 1), effort = little(sample, 8, 1), system = little(sample, 9, 1);
    bb_sample_is(sample, "application/gzip", "gzip compressed data%s", flags & HAS_EXTRA ? ", extra field" : "");
    if ((flags & (HAS_NAME | HAS_EXTRA)) == HAS_NAME)
        bb_buf_printf(out, ", was \"%.*s\"", BB_FMT(bb_str_slice(sample->bytes, HEADER, HEADER + BB_NAME_MAX)));
    bb_civil modified = bb_civil_from_unix(little(sample, 4, 4), &bb_utc_rule);
    if (modified.unix_seconds)
        bb_strftime(out, BB_STR(", last modified: %c"), &modified);
    bb_buf_add_text(out, effort == 2 ? ", max compression" : effort == 4 ? ", max speed" : "");
    bb_buf_add_text(out, system == UNIX   ? ", from Unix"
                         : system == NTFS ? ", from NTFS filesystem (NT)"
                         : system == 0    ? ", from FAT filesystem (MS-DOS, OS/2, NT)"
                                          : "");
    if (sample->is_whole && sample->bytes.len > HEADER)
        bb_buf_printf(out, ", original size modulo 2^32 %u", little(sample, sample->bytes.len - 4, 4));
    return true;
}

static bool describe_zip(bb_sample *sample)
{
    enum { FIRST_NAME = 30 };
    static const struct {
        const char *folder, *name, *mime_type;
    } offices[] = {
        {"word/", "Word", "application/vnd.openxmlformats-officedocument.wordprocessingml.document"},
        {"xl/", "Excel", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"},
        {"ppt/", "PowerPoint", "application/vnd.openxmlformats-officedocument.presentationml.presentation"},
    };
    bool is_office = has_at(sample, FIRST_NAME, "[Content_Types].xml") || has_at(sample, FIRST_NAME, "_rels/") ||
                     has_at(sample, FIRST_NAME, "docProps/");
    for (size_t i = 0; is_office && i < BB_COUNT(offices); i++) {
        if (mentions(sample, offices[i].folder))
            return bb_sample_is(sample, offices[i].mime_type, "Microsoft %s 2007+", offices[i].name);
    }
    unsigned version = little(sample, 4, 1), method = little(sample, 8, 2);
    bb_sample_is(sample, "application/zip", "Zip archive data, at least v%u.%u to extract", version / 10, version % 10);
    if (method == 0 || method == 8)
        bb_buf_printf(&sample->description, ", compression method=%s", method ? "deflate" : "store");
    return true;
}

static bool describe_png(bb_sample *sample)
{
    static const char *const colors[] = {" grayscale",  "", "/color RGB",  " colormap",
                                         " gray+alpha", "", "/color RGBA", ""};
    return bb_sample_is(sample, "image/png", "PNG image data, %u x %u, %u-bit%s, %sinterlaced", big(sample, 16, 4),
                        big(sample, 20, 4), big(sample, 24, 1), colors[big(sample, 25, 1) % BB_COUNT(colors)],
                        big(sample, 28, 1) ? "" : "non-");
}

static bool describe_gif(bb_sample *sample)
{
    return (has_at(sample, 4, "7a") || has_at(sample, 4, "9a")) &&
           bb_sample_is(sample, "image/gif", "GIF image data, version 8%ca, %u x %u", sample->bytes.ptr[4],
                        little(sample, 6, 2), little(sample, 8, 2));
}

static bool describe_jpeg(bb_sample *sample)
{
    enum { BASELINE = 0xffc0, FIRST_SCAN = 0xffda, LOWEST_MARKER = 0xff00 };
    static const char *const units[] = {"aspect ratio", "resolution (DPI)", "resolution (DPCM)"};
    static const char *const frames[] = {"baseline", "extended sequential", "progressive"};
    bb_buf *out = &sample->description;
    bb_sample_is(sample, "image/jpeg", "JPEG image data");
    if (has_at(sample, 6, "JFIF"))
        bb_buf_printf(out, ", JFIF standard %u.%02u, %s, density %ux%u, segment length %u", big(sample, 11, 1),
                      big(sample, 12, 1), units[big(sample, 13, 1) % BB_COUNT(units)], big(sample, 14, 2),
                      big(sample, 16, 2), big(sample, 4, 2));
    size_t at = 2;
    for (unsigned marker; (marker = big(sample, at, 2)) > LOWEST_MARKER && marker != FIRST_SCAN;) {
        bb_tick(sample->call->run, 1);
        if (marker - BASELINE < BB_COUNT(frames))
            return bb_sample_is(sample, "image/jpeg", ", %s, precision %u, %ux%u, components %u",
                                frames[marker - BASELINE], big(sample, at + 4, 1), big(sample, at + 7, 2),
                                big(sample, at + 5, 2), big(sample, at + 9, 1));
        at += 2 + big(sample, at + 2, 2);
    }
    return true;
}

static bool describe_bitmap(bb_sample *sample)
{
    enum { WINDOWS_3_HEADER = 40 };
    return little(sample, 14, 4) == WINDOWS_3_HEADER &&
           bb_sample_is(sample, "image/bmp", "PC bitmap, Windows 3.x format, %d x %d x %u, cbSize %u, bits offset %u",
                        (int)little(sample, 18, 4), (int)little(sample, 22, 4), little(sample, 28, 2),
                        little(sample, 2, 4), little(sample, 10, 4));
}

static bool describe_riff(bb_sample *sample)
{
    bb_sample_is(sample, "application/octet-stream", "RIFF (little-endian) data");
    if (has_at(sample, 8, "WEBP"))
        bb_sample_is(sample, "image/webp", ", Web/P image");
    if (has_at(sample, 8, "AVI "))
        bb_sample_is(sample, "video/x-msvideo", ", AVI");
    if (has_at(sample, 8, "WAVE"))
        bb_sample_is(sample, "audio/x-wav", ", WAVE audio");
    unsigned channels = little(sample, 22, 2);
    if (has_at(sample, 8, "WAVEfmt ") && little(sample, 20, 2) == 1 && channels <= 2)
        bb_buf_printf(&sample->description, ", Microsoft PCM, %u bit, %s %u Hz", little(sample, 34, 2),
                      channels == 2 ? "stereo" : "mono", little(sample, 24, 4));
    return true;
}

static bool describe_pdf(bb_sample *sample)
{
    bb_str bytes = sample->bytes, key = BB_STR("/Count ");
    bb_sample_is(sample, "application/pdf", "PDF document, version %.*s", BB_FMT(bb_str_slice(bytes, 5, 8)));
    uint64_t pages;
    bb_tick_bytes(sample->call->run, bytes.len);
    if (bb_scan_uint(bb_str_drop(bytes, bb_size_add(bb_scan_find(bytes, key), key.len)), 10, &pages, NULL))
        bb_buf_printf(&sample->description, ", %llu pages", (unsigned long long)pages);
    return true;
}

static bool describe_bzip2(bb_sample *sample)
{
    char level = bb_str_at(sample->bytes, 3);
    return bb_is_digit(level) &&
           bb_sample_is(sample, "application/x-bzip2", "bzip2 compressed data, block size = %c00k", level);
}

static bool describe_xz(bb_sample *sample)
{
    unsigned check = big(sample, 7, 1);
    return bb_sample_is(sample, "application/x-xz", "XZ compressed data, checksum %s",
                        check == 0   ? "NONE"
                        : check == 1 ? "CRC32"
                        : check == 4 ? "CRC64"
                                     : "SHA-256");
}

static bool describe_svg(bb_sample *sample)
{
    return mentions(sample, "<svg") && bb_sample_is(sample, "image/svg+xml", "SVG Scalable Vector Graphics image");
}

static bool describe_perl(bb_sample *sample)
{
    bb_str line = bb_str_take(sample->bytes, bb_str_find(bb_str_take(sample->bytes, BB_NAME_MAX), '\n'));
    return (bb_scan_find(line, BB_STR("/bin/perl")) != BB_NOT_FOUND ||
            bb_scan_find(line, BB_STR("/env perl")) != BB_NOT_FOUND) &&
           bb_sample_is(sample, "text/x-perl", "Perl script text executable");
}

static const struct {
    bb_str signature;
    bb_sample_test *describe;
} detailed_formats[] = {
    {BB_STR_INIT("\177ELF"), bb_sample_elf},  {BB_STR_INIT("\x1f\x8b\x08"), describe_gzip},
    {BB_STR_INIT("PK\3\4"), describe_zip},    {BB_STR_INIT("BZh"), describe_bzip2},
    {BB_STR_INIT("\3757zXZ\0"), describe_xz}, {BB_STR_INIT("\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), describe_png},
    {BB_STR_INIT("GIF8"), describe_gif},      {BB_STR_INIT("\xff\xd8\xff"), describe_jpeg},
    {BB_STR_INIT("BM"), describe_bitmap},     {BB_STR_INIT("RIFF"), describe_riff},
    {BB_STR_INIT("%PDF-"), describe_pdf},     {BB_STR_INIT("<?xml version="), describe_svg},
    {BB_STR_INIT("<svg"), describe_svg},      {BB_STR_INIT("#!"), describe_perl},
};

static const struct {
    size_t offset;
    bb_str signature;
    const char *description, *mime_type;
} plain_formats[] = {
    {0, BB_STR_INIT("PK\5\6"), "Zip archive data (empty)", "application/zip"},
    {0, BB_STR_INIT("\x28\xb5\x2f\xfd"), "Zstandard compressed data (v0.8+), Dictionary ID: None", "application/zstd"},
    {0, BB_STR_INIT("7z\xbc\xaf\x27\x1c\0\4"), "7-zip archive data, version 0.4", "application/x-7z-compressed"},
    {0, BB_STR_INIT("Rar!\x1a\7\1\0"), "RAR archive data, v5", "application/x-rar"},
    {0, BB_STR_INIT("Rar!\x1a\7\0"), "RAR archive data, v4", "application/x-rar"},
    {0, BB_STR_INIT("!<arch>\n"), "current ar archive", "application/x-archive"},
    {0, BB_STR_INIT("II*\0"), "TIFF image data, little-endian", "image/tiff"},
    {0, BB_STR_INIT("MM\0*"), "TIFF image data, big-endian", "image/tiff"},
    {0, BB_STR_INIT("\0asm\1\0\0\0"), "WebAssembly (wasm) binary module version 0x1 (MVP)", "application/wasm"},
    {0, BB_STR_INIT("\xca\xfe\xba\xbe\0\0\0"), "compiled Java class data", "application/x-java-applet"},
    {0, BB_STR_INIT("SQLite format 3\0"), "SQLite 3.x database", "application/vnd.sqlite3"},
    {0, BB_STR_INIT("MZ\x90\0"), "MS-DOS executable", "application/x-dosexec"},
    {0, BB_STR_INIT("wOFF"), "Web Open Font Format", "font/woff"},
    {0, BB_STR_INIT("wOF2"), "Web Open Font Format (Version 2)", "font/woff2"},
    {0, BB_STR_INIT("OggS\0"), "Ogg data", "application/ogg"},
    {0, BB_STR_INIT("fLaC\0"), "FLAC audio bitstream data", "audio/flac"},
    {0, BB_STR_INIT("ID3\3\0"), "Audio file with ID3 version 2.3.0", "audio/mpeg"},
    {0, BB_STR_INIT("ID3\4\0"), "Audio file with ID3 version 2.4.0", "audio/mpeg"},
    {4, BB_STR_INIT("ftypisom"), "ISO Media, MP4 Base Media v1 [ISO 14496-12:2003]", "video/mp4"},
    {4, BB_STR_INIT("ftypmp42"), "ISO Media, MP4 v2 [ISO 14496-14]", "video/mp4"},
    {0, BB_STR_INIT("\xff\xfe\0\0"), "Unicode text, UTF-32, little-endian", "text/plain"},
    {0, BB_STR_INIT("\0\0\xfe\xff"), "Unicode text, UTF-32, big-endian", "text/plain"},
    {0, BB_STR_INIT("{\\rtf1\\ansi"), "Rich Text Format data, version 1, ANSI", "text/rtf"},
    {0, BB_STR_INIT("%!PS-Adobe-3.0"), "PostScript document text conforming DSC level 3.0", "application/postscript"},
    {0, BB_STR_INIT("%!PS"), "PostScript document text", "application/postscript"},
    {0, BB_STR_INIT("BEGIN:VCALENDAR"), "vCalendar calendar file", "text/calendar"},
    {0, BB_STR_INIT("-----BEGIN CERTIFICATE-----"), "PEM certificate", "text/plain"},
    {0, BB_STR_INIT("-----BEGIN RSA PRIVATE"), "PEM RSA private key", "text/plain"},
    {0, BB_STR_INIT("-----BEGIN OPENSSH PRIVATE"), "OpenSSH private key", "text/plain"},
    {0, BB_STR_INIT("ssh-rsa "), "OpenSSH RSA public key", "text/plain"},
    {0, BB_STR_INIT("ssh-ed25519 "), "OpenSSH ED25519 public key", "text/plain"},
};

bool bb_sample_binary(bb_sample *sample)
{
    for (size_t i = 0; i < BB_COUNT(detailed_formats); i++) {
        if (bb_str_starts(sample->bytes, detailed_formats[i].signature))
            return detailed_formats[i].describe(sample);
    }
    for (size_t i = 0; i < BB_COUNT(plain_formats); i++) {
        if (bb_str_starts(bb_str_drop(sample->bytes, plain_formats[i].offset), plain_formats[i].signature))
            return bb_sample_is(sample, plain_formats[i].mime_type, "%s", plain_formats[i].description);
    }
    return false;
}
