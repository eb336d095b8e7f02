<?php
// Prints package.xml with its version and its list of files brought up to date: php generate-package.php

declare(strict_types=1);

const ROLES = [
    'src' => ['config.m4', 'config.w32', 'ext', 'src'],
    'data' => ['stubs'],
    'doc' => ['LICENSE', 'README.md'],
];

/** @return list<string> */
function filesIn(string $pattern): array
{
    $expand = fn (string $path): array => is_dir($path) ? filesIn("$path/*") : [$path];
    return array_merge(...array_map($expand, glob($pattern)));
}

$list = '';
foreach (ROLES as $role => $paths) {
    foreach (array_merge(...array_map(filesIn(...), $paths)) as $file) {
        $list .= "      <file name=\"$file\" role=\"$role\"/>\n";
    }
}
preg_match('/PHP_BASHBOX_VERSION "(.*)"/', file_get_contents('ext/module.h'), $version);
echo preg_replace(
    ['~<dir name="/">\n\K.*?(?=    </dir>)~s', '~<version>\s*\K.*?</api>~s'],
    [$list, "<release>$version[1]</release>\n    <api>$version[1]</api>"],
    file_get_contents('package.xml'),
);
