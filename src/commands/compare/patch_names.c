/* Chooses the file that a patch is for. There is no terminal, so every question gets its default answer. */
#include "commands/compare/patch.h"
#include "fs/path.h"

enum { INDEX = 2, CANDIDATES };

typedef struct {
    bb_str name;
    bool exists;
    bb_stat stat;
} candidate;

void bb_patch_doubt_direction(const bb_patcher *patcher, bb_patch_job *job, const char *evidence)
{
    const bb_patch_settings *settings = &patcher->settings;
    bool silent = settings->verbosity == BB_PATCH_SILENT;
    if (settings->force && !settings->forward) {
        if (!silent)
            bb_write_format(patcher->messages, "%s  Applying it anyway.\n", evidence);
    } else if (settings->batch && !settings->forward) {
        bb_write_format(patcher->messages, "%s  %s -R.\n", evidence, job->reversed ? "Ignoring" : "Assuming");
        job->reversed = !job->reversed;
    } else if (settings->forward) {
        bb_write_format(patcher->messages, "%s  Skipping patch.\n", evidence);
        job->skipped = true;
    } else {
        bb_write_format(patcher->messages, "%s  %s -R? [n] \nApply anyway? [n] \n%s", evidence,
                        job->reversed ? "Ignore" : "Assume", silent ? "" : "Skipping patch.\n");
        job->skipped = true;
    }
}

/* Raises a doubt if the file is already as the patch would leave it: absent, empty, or created. */
static bool looks_applied(const bb_patcher *patcher, bb_patch_job *job, const candidate *file)
{
    bool absent = !file->exists, empty = absent || !file->stat.size;
    bb_patch_claim before = bb_patch_side(job, BB_BEFORE)->claim, after = bb_patch_side(job, BB_AFTER)->claim;
    if (empty ? !after : before != BB_CLAIM_ABSENT)
        return false;
    if (empty && (absent ? after : before) == BB_CLAIM_EMPTY && (absent ? before : after) == BB_CLAIM_ABSENT)
        return false;
    bb_str evidence = bb_str_printf(patcher->call->heap, "The next patch%s would %s the file %s,\nwhich %s!",
                                    job->reversed ? ", when reversed," : "",
                                    absent  ? "delete"
                                    : empty ? "empty out"
                                            : "create",
                                    bb_patch_quote(patcher, file->name),
                                    absent  ? "does not exist"
                                    : empty ? "is already empty"
                                            : "already exists");
    bb_patch_doubt_direction(patcher, job, evidence.ptr);
    return true;
}

static candidate look_up(const bb_patcher *patcher, bb_str name)
{
    candidate file = {.name = name};
    file.exists = name.ptr && !(patcher->settings.follow_symlinks ? bb_vfs_stat : bb_vfs_lstat)(patcher->call->vfs,
                                                                                                name, &file.stat);
    return file;
}

/* A patch may name only what lies below the working directory. */
static bool is_safe(const bb_patcher *patcher, bb_str name)
{
    bool safe = name.ptr[0] != '/';
    for (bb_str rest = name, part; bb_path_next(&rest, &part);)
        safe &= !bb_str_is(part, "..");
    return safe || bb_str_is(patcher->call->vfs->cwd, "/");
}

static bool leaves_by_link(const bb_patcher *patcher, bb_str name)
{
    bb_call *call = patcher->call;
    bb_str directory;
    if (!bb_str_has(name, '/') ||
        bb_vfs_realpath(call->vfs, bb_path_directory(name), BB_REAL_ANY_MAY_MISS, call->heap, &directory))
        return false;
    bool leaves = !bb_path_is_within(directory, call->vfs->cwd);
    bb_str_free(call->heap, directory);
    return leaves;
}

/* Forgets the names that are not safe. */
static void gather(const bb_patcher *patcher, const bb_patch_header *header, candidate files[CANDIDATES])
{
    bb_str names[] = {header->files[BB_BEFORE].name, header->files[BB_AFTER].name, header->index_name};
    if (!patcher->settings.posix && (names[BB_BEFORE].ptr || names[BB_AFTER].ptr))
        names[INDEX] = (bb_str){0};
    for (size_t i = 0; i < CANDIDATES; i++) {
        bool safe = !names[i].ptr || is_safe(patcher, names[i]), repeats = i && bb_str_eq(names[i], names[i - 1]);
        files[i] = repeats ? files[i - 1] : look_up(patcher, safe ? names[i] : (bb_str){0});
        files[i].exists = files[i].exists && (repeats || !leaves_by_link(patcher, names[i]));
        if (!safe && !repeats)
            bb_write_format(patcher->messages, "Ignoring potentially dangerous file name %s\n",
                            bb_patch_quote(patcher, names[i]));
    }
}

static size_t missing_directories(const bb_patcher *patcher, bb_str name)
{
    size_t count = 0;
    bb_stat stat;
    while (bb_str_has(name, '/') && name.len > 1 &&
           bb_vfs_stat(patcher->call->vfs, name = bb_path_directory(name), &stat))
        count++;
    return count;
}

/* The one that needs the fewest new directories, and then has the fewest components and the shortest name. */
static const candidate *best_of(const bb_patcher *patcher, const candidate files[CANDIDATES], bool must_exist)
{
    const candidate *best = NULL;
    size_t best_rank[4];
    for (const candidate *file = files; file < files + CANDIDATES; file++) {
        if (!file->name.ptr || (must_exist && !file->exists))
            continue;
        if (patcher->settings.posix)
            return file;
        size_t rank[] = {must_exist ? 0 : missing_directories(patcher, file->name), bb_scan_count(file->name, '/'),
                         bb_path_base(file->name).len, file->name.len};
        size_t at = 0;
        while (best && at + 1 < BB_COUNT(rank) && rank[at] == best_rank[at])
            at++;
        if (!best || rank[at] < best_rank[at]) {
            best = file;
            memcpy(best_rank, rank, sizeof rank);
        }
    }
    return best;
}

static bool has_job_type(const bb_patch_job *job, const candidate *file)
{
    return !file->exists || file->stat.type == (bb_patch_is_link(job) ? BB_TYPE_SYMLINK : BB_TYPE_FILE);
}

static const candidate *choose_source(const bb_patcher *patcher, bb_patch_job *job, const candidate files[CANDIDATES])
{
    bool moves = job->header.is_rename || job->header.is_copy;
    const candidate *chosen =
        moves && files[job->reversed].exists ? &files[job->reversed] : best_of(patcher, files, true);
    if (patcher->settings.posix)
        return chosen;
    const candidate *judged = chosen;
    for (size_t i = 0; !chosen && i < CANDIDATES; i++)
        judged = files[i].name.ptr ? &files[i] : judged;
    if (judged && has_job_type(job, judged) && looks_applied(patcher, job, judged))
        return judged;
    return chosen || !bb_patch_side(job, BB_BEFORE)->claim ? chosen : best_of(patcher, files, false);
}

static void take_source(bb_patch_job *job, const candidate *file)
{
    job->source = job->destination = file->name;
    job->exists = file->exists;
    job->stat = file->stat;
}

void bb_patch_choose_files(const bb_patcher *patcher, bb_patch_job *job)
{
    if (patcher->settings.original.ptr) {
        candidate given = look_up(patcher, patcher->settings.original);
        if (has_job_type(job, &given))
            looks_applied(patcher, job, &given);
        take_source(job, &given);
        return;
    }
    candidate files[CANDIDATES];
    gather(patcher, &job->header, files);
    const candidate *source = choose_source(patcher, job, files);
    if (source)
        take_source(job, source);
    if (job->header.is_rename || job->header.is_copy) {
        job->destination = files[!job->reversed].name;
        if (!source || !job->destination.ptr) {
            bb_write_format(patcher->messages, "Cannot %s file without two valid file names\n",
                            job->header.is_rename ? "rename" : "copy");
            job->skipped = true;
        }
    }
    if (!source || job->skipped)
        return;
    bb_str outside = leaves_by_link(patcher, job->source) ? job->source : job->destination;
    if (leaves_by_link(patcher, outside)) {
        bb_write_format(patcher->messages, "Invalid file name %s -- skipping patch\n",
                        bb_patch_quote(patcher, outside));
        job->skipped = true;
    }
}
