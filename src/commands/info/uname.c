/* uname: describes the system that the sandbox imitates, whatever the host is. */
#include "commands/command.h"
#include "commands/info/identity.h"

enum { KERNEL, NODE, RELEASE, VERSION, MACHINE, PROCESSOR, PLATFORM, SYSTEM, PARTS };

static const char *const parts[PARTS] = {"Linux",  BB_HOST_NAME, "6.1.0",   "#1 SMP",
                                         "x86_64", "unknown",    "unknown", "GNU/Linux"};

enum { ALL = ((1 << PARTS) - 1) & ~(1 << PROCESSOR | 1 << PLATFORM), SHORTENED = 1 << PARTS };

static const bb_option options[] = {
    {'a', "all", NULL, "print all that is known", BB_KEY(ALL | SHORTENED)},
    {'s', "kernel-name", NULL, "print the kernel's name; the default", BB_KEY(1 << KERNEL)},
    {'n', "nodename", NULL, "print the host name", BB_KEY(1 << NODE)},
    {'r', "kernel-release", NULL, "print the kernel's release", BB_KEY(1 << RELEASE)},
    {'v', "kernel-version", NULL, "print the kernel's build", BB_KEY(1 << VERSION)},
    {'m', "machine", NULL, "print the architecture", BB_KEY(1 << MACHINE)},
    {'p', "processor", NULL, "print the kind of processor", BB_KEY(1 << PROCESSOR)},
    {'i', "hardware-platform", NULL, "print the platform", BB_KEY(1 << PLATFORM)},
    {'o', "operating-system", NULL, "print the operating system", BB_KEY(1 << SYSTEM)},
    {0},
};

static int uname_main(bb_call *call)
{
    int wanted = 0;
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, NULL));)
        wanted |= option->value;
    if (parser.operands.count)
        bb_fail_usage(call, "extra operand %s", bb_quoted(call, parser.operands.items[0]));
    if (wanted & SHORTENED)
        wanted = ALL;
    if (!wanted)
        wanted = 1 << KERNEL;
    for (int part = 0; part < PARTS; part++)
        if (wanted >> part & 1)
            bb_write_record(call->out, bb_str_of(parts[part]), wanted >> part > 1 ? ' ' : '\n');
    return 0;
}

const bb_command bb_command_uname = {
    .name = "uname",
    .main = uname_main,
    .usage = "[OPTION]...",
    .summary = "Describe the sandbox's system.",
    .options = options,
};
