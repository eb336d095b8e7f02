--TEST--
PHP-07, STK-06: a command may suspend its Fiber
--FILE--
<?php
use BashBox\Bash;
use BashBox\BashOptions;
use BashBox\Exceptions\BashException;
use BashBox\Exceptions\ExecutionLimitException;
use BashBox\Limits;

require __DIR__ . '/../helpers.inc';

$make = function () use (&$kept): Bash {
    return bashWith(['ask' => function ($args, $ctx) use (&$kept) {
        $kept = $ctx;
        return Fiber::suspend($ctx->stdin) . ($ctx->exec)('echo !')->stdout;
    }]);
};
$start = function (Bash $bash, string $input): Fiber {
    $fiber = new Fiber(fn () => $bash->exec("echo $input | ask | tr a-z A-Z")->stdout);
    same($fiber->start(), "$input\n");
    return $fiber;
};
[$one, $two] = [$make(), $make()];
[$first, $second] = [$start($one, 'a'), $start($two, 'b')];
throws(BashException::class, 'already running', fn () => $one->exec('true'));
throws(BashException::class, 'only be used on the Fiber', fn () => ($kept->exec)('true'));
$first->resume('x');
$second->resume('y');
same([$first->getReturn(), $second->getReturn()], ["X!\n", "Y!\n"]);

throws(DomainException::class, 'cancel', fn () => $start($one, 'a')->throw(new DomainException('cancel')));
$start($one, 'dropped');
runs($one, 'echo usable', "usable\n");

ini_set('fiber.stack_size', '256K');
$unbounded = new Bash(new BashOptions(limits: new Limits(maxCallDepth: PHP_INT_MAX, maxCommandCount: PHP_INT_MAX)));
throws(ExecutionLimitException::class, 'Stack depth', fn () => (new Fiber(fn () => $unbounded->exec('f() { f; }; f')))->start());
$neverResumed = $start($two, 'left');
echo "done\n";
?>
--EXPECT--
done
