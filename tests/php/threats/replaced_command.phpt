--TEST--
ISO-12: a command that the application has replaced cannot be reached by another route
--FILE--
<?php
use BashBox\ExecResult;

require __DIR__ . '/../helpers.inc';

$bash = bashWith(['rm' => fn () => new ExecResult("refused\n")]);
$routes = [
    'rm f', '\r""m f', 'c=rm; $c f', "shopt -s expand_aliases; alias d=rm\nd f", '/bin/rm f', '/usr/bin/rm f',
    'command rm f', 'command -p rm f', 'exec rm f', 'hash -p /usr/bin/rm d; d f', 'ln -s /bin/rm link; ./link f',
    'xargs rm <<<f', 'env -i rm f', 'timeout 1 rm f', 'find f -exec rm {} +', 'sh -c "rm f"', 'sed -n "1e rm f" <<<a',
    'awk "BEGIN { system(\"rm f\") }"', 'echo "#!/bin/rm" >s; chmod +x s; ./s f', 'PATH=/bin; rm f',
];
foreach ($routes as $route) {
    $bash->exec('touch f');
    same([$route, $bash->exec($route)->stdout, $bash->exec('ls f')->stdout], [$route, "refused\n", "f\n"]);
}
echo "done\n";
?>
--EXPECT--
done
