/* hostname: prints the sandbox's name, which has no domain, no alias and only the loopback address. */
#include "commands/command.h"
#include "commands/info/identity.h"

typedef enum { SHOW_NAME, SHOW_ADDRESS, SHOW_EMPTY_LINE, SHOW_NIS_DOMAIN } subject;

typedef struct {
    subject shown;
    bb_str file;
} hostname_options;

static const bb_option options[] = {
    {'a', "alias", NULL, "print the aliases", BB_CHOICE(hostname_options, shown, SHOW_EMPTY_LINE)},
    {'A', "all-fqdns", NULL, "print the name on each network", BB_CHOICE(hostname_options, shown, SHOW_EMPTY_LINE)},
    {'d', "domain", NULL, "print the DNS domain", BB_CHOICE(hostname_options, shown, SHOW_EMPTY_LINE)},
    {'f', "fqdn", NULL, "print the name with its domain", BB_CHOICE(hostname_options, shown, SHOW_NAME)},
    {0, "long", NULL, NULL, BB_CHOICE(hostname_options, shown, SHOW_NAME)},
    {'F', "file", "FILE", "set the name from FILE, which only root may do", BB_TEXT(hostname_options, file)},
    {'i', "ip-address", NULL, "print the name's address", BB_CHOICE(hostname_options, shown, SHOW_ADDRESS)},
    {'I', "all-ip-addresses", NULL, "print the address on each network",
     BB_CHOICE(hostname_options, shown, SHOW_EMPTY_LINE)},
    {'s', "short", NULL, "print the name without its domain", BB_CHOICE(hostname_options, shown, SHOW_NAME)},
    {'y', "nis", NULL, "print the NIS domain", BB_CHOICE(hostname_options, shown, SHOW_NIS_DOMAIN)},
    {0, "yp", NULL, NULL, BB_CHOICE(hostname_options, shown, SHOW_NIS_DOMAIN)},
    {0},
};

static int hostname_main(bb_call *call)
{
    static const char *const answers[] = {
        [SHOW_NAME] = BB_HOST_NAME, [SHOW_ADDRESS] = "127.0.0.1", [SHOW_EMPTY_LINE] = ""};
    hostname_options chosen = {0};
    bb_strs operands = bb_call_parse(call, &chosen);
    if (operands.count > 1)
        bb_fail_usage(call, "extra operand %s", bb_quoted(call, operands.items[1]));
    if (operands.count || chosen.file.ptr) {
        bb_warn(call, "you must be root to change the host name");
        return 1;
    }
    if (chosen.shown == SHOW_NIS_DOMAIN) {
        bb_write_text(call->out, "hostname: Local domain name not set\n");
        return 1;
    }
    bb_write_record(call->out, bb_str_of(answers[chosen.shown]), '\n');
    return 0;
}

const bb_command bb_command_hostname = {
    .name = "hostname",
    .main = hostname_main,
    .usage = "[OPTION]",
    .summary = "Print the sandbox's host name.",
    .version = "3.23",
    .options = options,
    .failure_status = 255,
};
