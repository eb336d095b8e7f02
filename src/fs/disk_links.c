#include "fs/disk_links.h"

#include "fs/path.h"

/* After a name, which may be a link, ".." could lead anywhere; `trusts_names` takes it as undoing the name. */
static bool stays_inside(size_t depth, bb_str target, bool trusts_names)
{
    if (bb_str_at(target, 0) == '/')
        depth = 0;
    for (bb_str name; bb_path_next(&target, &name);) {
        if (bb_str_is(name, "..")) {
            if (!depth--)
                return false;
        } else if (!bb_str_is(name, ".")) {
            depth = trusts_names ? depth + 1 : 0;
        }
    }
    return true;
}

bool bb_disk_link_import(bb_str root, size_t depth, bb_str *target)
{
    if (bb_str_at(*target, 0) == '/') {
        if (!bb_path_is_within(*target, root))
            return false;
        *target = target->len > root.len ? bb_str_drop(*target, root.len) : BB_STR("/");
    }
    return stays_inside(depth, *target, true);
}

bool bb_disk_link_is_safe(size_t depth, bb_str target)
{
    return stays_inside(depth, target, false);
}
