/* The file types that rg knows: ripgrep's names for the languages and formats in wide use. */
#include "base/sort.h"
#include "commands/search/rg_filter.h"

#define TYPE(name, globs)                     \
    {                                         \
        BB_STR_INIT(name), BB_STR_INIT(globs) \
    }

static const bb_rg_type types[] = {
    TYPE("asciidoc", "*.adoc *.asc *.asciidoc"),
    TYPE("asm", "*.S *.asm *.s"),
    TYPE("awk", "*.awk"),
    TYPE("bazel", "*.BUILD *.bazel *.bazelrc *.bzl BUILD WORKSPACE"),
    TYPE("c", "*.[chH] *.[chH].in *.cats"),
    TYPE("clojure", "*.clj *.cljc *.cljs *.cljx"),
    TYPE("cmake", "*.cmake CMakeLists.txt"),
    TYPE("coffeescript", "*.coffee"),
    TYPE("config", "*.cfg *.conf *.config *.ini"),
    TYPE("cpp", "*.[ChH] *.[ChH].in *.[ch]pp *.[ch]pp.in *.[ch]xx *.[ch]xx.in *.cc *.cc.in *.hh *.hh.in *.inl"),
    TYPE("cs", "*.cs"),
    TYPE("csharp", "*.cs"),
    TYPE("css", "*.css *.scss"),
    TYPE("csv", "*.csv"),
    TYPE("cython", "*.pxd *.pxi *.pyx"),
    TYPE("dart", "*.dart"),
    TYPE("diff", "*.diff *.patch"),
    TYPE("docker", "*Dockerfile*"),
    TYPE("elisp", "*.el"),
    TYPE("elixir", "*.eex *.ex *.exs"),
    TYPE("elm", "*.elm"),
    TYPE("erb", "*.erb"),
    TYPE("erlang", "*.erl *.hrl"),
    TYPE("fish", "*.fish"),
    TYPE("fortran", "*.F *.F77 *.F90 *.F95 *.f *.f77 *.f90 *.f95 *.pfo"),
    TYPE("fsharp", "*.fs *.fsi *.fsx"),
    TYPE("go", "*.go"),
    TYPE("gradle", "*.gradle"),
    TYPE("groovy", "*.gradle *.groovy"),
    TYPE("gzip", "*.gz *.tgz"),
    TYPE("h", "*.h *.hpp"),
    TYPE("haml", "*.haml"),
    TYPE("haskell", "*.c2hs *.cpphs *.hs *.hsc *.lhs"),
    TYPE("hbs", "*.hbs"),
    TYPE("html", "*.ejs *.htm *.html"),
    TYPE("java", "*.java *.jsp *.jspx *.properties"),
    TYPE("jinja", "*.j2 *.jinja *.jinja2"),
    TYPE("js", "*.js *.jsx *.vue"),
    TYPE("json", "*.json composer.lock"),
    TYPE("jsonl", "*.jsonl"),
    TYPE("julia", "*.jl"),
    TYPE("jupyter", "*.ipynb *.jpynb"),
    TYPE("kotlin", "*.kt *.kts"),
    TYPE("less", "*.less"),
    TYPE("lisp", "*.el *.jl *.lisp *.lsp *.sc *.scm"),
    TYPE("lock", "*.lock package-lock.json"),
    TYPE("log", "*.log"),
    TYPE("lua", "*.lua"),
    TYPE("m4", "*.ac *.m4"),
    TYPE("make", "*.mak *.mk [Gg][Nn][Uu]makefile [Mm]akefile [Mm]akefile.am [Mm]akefile.in"),
    TYPE("markdown", "*.markdown *.md *.mdown *.mkdn"),
    TYPE("matlab", "*.m"),
    TYPE("md", "*.markdown *.md *.mdown *.mkdn"),
    TYPE("meson", "meson.build meson_options.txt"),
    TYPE("minified", "*.min.css *.min.html *.min.js"),
    TYPE("nim", "*.nim *.nimble *.nimf *.nims"),
    TYPE("nix", "*.nix"),
    TYPE("objc", "*.h *.m"),
    TYPE("ocaml", "*.ml *.mli *.mll *.mly"),
    TYPE("org", "*.org *.org_archive"),
    TYPE("pdf", "*.pdf"),
    TYPE("perl", "*.PL *.perl *.pl *.plh *.plx *.pm *.t"),
    TYPE("php", "*.php *.php3 *.php4 *.php5 *.phtml"),
    TYPE("po", "*.po"),
    TYPE("protobuf", "*.proto"),
    TYPE("ps", "*.cdxml *.ps1 *.ps1xml *.psd1 *.psm1"),
    TYPE("py", "*.py"),
    TYPE("r", "*.R *.Rmd *.Rnw *.r"),
    TYPE("readme", "*README README*"),
    TYPE("rst", "*.rst"),
    TYPE("ruby", "*.gemspec *.rb *.rbw .irbrc Gemfile Rakefile config.ru"),
    TYPE("rust", "*.rs"),
    TYPE("sass", "*.sass *.scss"),
    TYPE("scala", "*.sbt *.scala"),
    TYPE("sh", "*.bash *.bashrc *.csh *.ksh *.sh *.tcsh *.zsh .bash_login .bash_logout .bash_profile .profile .zshrc"),
    TYPE("smarty", "*.tpl"),
    TYPE("sql", "*.psql *.sql"),
    TYPE("svg", "*.svg"),
    TYPE("swift", "*.swift"),
    TYPE("tcl", "*.tcl"),
    TYPE("tex", "*.bib *.cls *.dtx *.ins *.ltx *.sty *.tex"),
    TYPE("tf", "*.tf"),
    TYPE("thrift", "*.thrift"),
    TYPE("toml", "*.toml Cargo.lock"),
    TYPE("ts", "*.ts *.tsx"),
    TYPE("twig", "*.twig"),
    TYPE("txt", "*.txt"),
    TYPE("vim", "*.vim"),
    TYPE("xml", "*.dtd *.rng *.sch *.xhtml *.xjb *.xml *.xml.dist *.xsd *.xsl *.xslt"),
    TYPE("yaml", "*.yaml *.yml"),
    TYPE("zig", "*.zig"),
    TYPE("zsh", "*.zsh .zlogin .zlogout .zprofile .zshenv .zshrc zlogin zlogout zprofile zshenv zshrc"),
};

static bb_rg_type *find_type(bb_run *run, const bb_rg_types *all, bb_str name)
{
    bb_tick(run, all->count);
    for (size_t i = 0; i < all->count; i++) {
        if (bb_str_eq(all->items[i].name, name))
            return &all->items[i];
    }
    return NULL;
}

bb_rg_types bb_rg_default_types(bb_heap *heap)
{
    return (bb_rg_types){memcpy(bb_alloc(heap, sizeof types), types, sizeof types), BB_COUNT(types), BB_COUNT(types)};
}

static void add_globs(bb_heap *heap, bb_rg_types *all, bb_str name, bb_str globs)
{
    bb_rg_type *known = find_type(heap->run, all, name);
    if (known && known->globs.len)
        known->globs = bb_str_printf(heap, "%.*s %.*s", BB_FMT(known->globs), BB_FMT(globs));
    else if (known)
        known->globs = globs;
    else
        BB_VEC_PUSH(heap, all, (bb_rg_type){name, globs});
}

bool bb_rg_types_add(bb_heap *heap, bb_rg_types *all, bb_str definition)
{
    bb_str name;
    bb_str_split(&definition, ':', &name);
    if (!name.len || !definition.len || bb_str_is(name, "all"))
        return false;
    if (!bb_str_skip(&definition, BB_STR("include:"))) {
        add_globs(heap, all, name, definition);
        return true;
    }
    for (bb_str other; bb_str_split(&definition, ',', &other);) {
        const bb_rg_type *included = find_type(heap->run, all, other);
        if (!included)
            return false;
        add_globs(heap, all, name, included->globs);
    }
    return true;
}

void bb_rg_types_clear(bb_heap *heap, bb_rg_types *all, bb_str name)
{
    bb_rg_type *known = find_type(heap->run, all, name);
    if (known)
        known->globs.len = 0;
}

bool bb_rg_types_select(bb_rg_filter *filter, const bb_rg_types *all, bb_str name, bool wanted)
{
    bb_heap *heap = filter->call->heap;
    bool found = false;
    bb_tick(heap->run, all->count);
    for (const bb_rg_type *type = all->items; type < all->items + all->count; type++) {
        if (!type->globs.len || !(bb_str_eq(type->name, name) || bb_str_is(name, "all")))
            continue;
        found = true;
        for (bb_str globs = type->globs, glob; bb_str_split(&globs, ' ', &glob);)
            bb_ignore_add(&filter->arena, &filter->types, wanted ? glob : bb_str_concat(heap, BB_STR("!"), glob),
                          false);
    }
    filter->types_select |= wanted;
    return found;
}

static int compare_types(const void *a, const void *b, void *context)
{
    (void)context;
    return bb_str_compare(((const bb_rg_type *)a)->name, ((const bb_rg_type *)b)->name);
}

void bb_rg_types_list(bb_call *call, bb_rg_types *all)
{
    bb_sort(call->heap, all->items, all->count, sizeof *all->items, compare_types, NULL);
    bb_strs globs = {0};
    for (const bb_rg_type *type = all->items; type < all->items + all->count; type++) {
        globs.count = 0;
        for (bb_str rest = type->globs, glob; rest.len && bb_str_split(&rest, ' ', &glob);)
            BB_VEC_PUSH(call->heap, &globs, glob);
        bb_sort_strs(call->heap, globs.items, globs.count);
        for (size_t i = 0; i < globs.count; i++)
            bb_write_format(call->out, "%.*s%s %.*s%s", BB_FMT(i ? BB_STR("") : type->name), i ? "," : ":",
                            BB_FMT(globs.items[i]), i + 1 < globs.count ? "" : "\n");
    }
}
