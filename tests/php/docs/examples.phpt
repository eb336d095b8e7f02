--TEST--
The examples in README.md and docs/ run, and print what the page says
--FILE--
<?php
require __DIR__ . '/../helpers.inc';

// The examples of a page share their variables and imports. One that names a URL is only compiled.
function runPage(string $page, string $folder): void
{
    preg_match_all('/^```php\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?/ms', file_get_contents($page), $blocks, PREG_SET_ORDER);
    $imports = $variables = [];
    foreach ($blocks as $number => $block) {
        $code = preg_replace_callback('/^(?:<\?php|use [\w\\\\{}, ]+;)\s/m', function (array $line) use (&$imports): string {
            $imports[str_replace('<?php', '', trim($line[0]))] = true;
            return '';
        }, $block[1]);
        $runnable = !str_contains($code, '://');
        $file = "$folder/" . basename($page) . "-$number.php";
        $body = ($runnable ? '' : 'return [];') . "$code\nreturn get_defined_vars();";
        file_put_contents($file, '<?php ' . implode(' ', array_keys($imports)) . $body);
        ob_start();
        $variables = (static function (): array {
            extract(func_get_arg(1));
            return require func_get_arg(0);
        })($file, $variables) + $variables;
        $output = ob_get_clean();
        if ($runnable && isset($block[2])) {
            same([basename($file), $output], [basename($file), $block[2]]);
        }
    }
}

$root = dirname(__DIR__, 3);
chdir($folder = realDirectory());
foreach ([...glob("$root/README.md"), ...glob("$root/docs/*.md")] as $page) {
    runPage($page, $folder);
}
same(count(glob("$folder/*.php")) > 0, true);
echo "done\n";
?>
--EXPECT--
done
