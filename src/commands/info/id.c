/* id: describes the sandbox's one user, whose only group has the same name and number. */
#include "commands/command.h"
#include "commands/info/identity.h"

typedef struct {
    bool context, group, groups, name, real, user, zero;
} id_options;

static const bb_option options[] = {
    {'a', NULL, NULL, "accepted for other systems' scripts; changes nothing", BB_KEY(0)},
    {'Z', "context", NULL, "fail, since there are no security contexts", BB_FLAG(id_options, context)},
    {'g', "group", NULL, "print the main group alone", BB_FLAG(id_options, group)},
    {'G', "groups", NULL, "print the list of groups alone", BB_FLAG(id_options, groups)},
    {'n', "name", NULL, "with -u, -g or -G, print names in place of numbers", BB_FLAG(id_options, name)},
    {'r', "real", NULL, "with -u, -g or -G, print the real identity", BB_FLAG(id_options, real)},
    {'u', "user", NULL, "print the user alone", BB_FLAG(id_options, user)},
    {'z', "zero", NULL, "end each entry with NUL", BB_FLAG(id_options, zero)},
    {0},
};

static bool is_the_user(bb_str name)
{
    uint64_t number;
    return bb_str_is(name, BB_USER_NAME) || (bb_parse_uint(name, &number) && number == BB_USER_ID);
}

static void describe(bb_call *call, const id_options *chosen, bool several_users)
{
    if (!chosen->user && !chosen->group && !chosen->groups)
        bb_write_format(call->out, "uid=%d(%s) gid=%d(%s) groups=%d(%s)", BB_USER_ID, BB_USER_NAME, BB_USER_ID,
                        BB_USER_NAME, BB_USER_ID, BB_USER_NAME);
    else if (chosen->name)
        bb_write_text(call->out, BB_USER_NAME);
    else
        bb_write_int(call->out, BB_USER_ID);
    bb_write_fill(call->out, chosen->zero ? '\0' : '\n', chosen->zero && chosen->groups && several_users ? 2 : 1);
}

static int id_main(bb_call *call)
{
    id_options chosen = {0};
    bb_strs users = bb_call_parse(call, &chosen);
    int parts = chosen.user + chosen.group + chosen.groups;
    if (chosen.context)
        bb_fail(call, "--context (-Z) works only on an SELinux-enabled kernel");
    if (parts > 1)
        bb_fail(call, "cannot print \"only\" of more than one choice");
    if (!parts && (chosen.name || chosen.real))
        bb_fail(call, "cannot print only names or real IDs in default format");
    if (!parts && chosen.zero)
        bb_fail(call, "option --zero not permitted in default format");

    if (!users.count)
        describe(call, &chosen, false);
    for (size_t i = 0; i < users.count; i++) {
        if (is_the_user(users.items[i])) {
            describe(call, &chosen, users.count > 1);
        } else {
            bb_warn(call, "%s: no such user", bb_quoted(call, users.items[i]));
            call->status = 1;
        }
    }
    return call->status;
}

const bb_command bb_command_id = {
    .name = "id",
    .main = id_main,
    .usage = "[OPTION]... [USER]...",
    .summary = "Print the user's and group's names and numbers.",
    .options = options,
};
