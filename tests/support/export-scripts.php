<?php
// Writes the script of each case to a file of its own: php export-scripts.php FOLDER

declare(strict_types=1);

require __DIR__ . '/ScriptCase.php';

foreach (ScriptCase::findFiles([__DIR__ . '/../cases']) as $file) {
    foreach (ScriptCase::readFile($file)[1] as $case) {
        file_put_contents("$argv[1]/" . sha1($case->script), $case->script);
    }
}
