--TEST--
The exception classes have the package's messages and properties
--FILE--
<?php
use BashBox\Exceptions\AssignmentException;
use BashBox\Exceptions\BreakException;
use BashBox\Exceptions\ContinueException;
use BashBox\Exceptions\ErrexitException;
use BashBox\Exceptions\ExecutionLimitException;
use BashBox\Exceptions\ExitException;
use BashBox\Exceptions\ExpansionException;
use BashBox\Exceptions\ReturnException;
use BashBox\Exceptions\UnboundVariableException;

require __DIR__ . '/../helpers.inc';

same((new ExitException(3))->getMessage(), 'exit 3');
same([(new ExitException(3))->getCode(), (new ExitException())->exitCode], [3, 0]);
same((new ErrexitException())->getMessage(), 'errexit: command failed with exit code 1');
same([(new ReturnException(2))->getMessage(), (new ReturnException(2))->exitCode], ['return', 2]);
same([(new BreakException())->getMessage(), (new BreakException())->levels], ['break', 1]);
same([(new ContinueException(2))->getMessage(), (new ContinueException(2))->levels], ['continue', 2]);
same(AssignmentException::readonly('x')->getMessage(), 'bash: x: readonly variable');
same((new UnboundVariableException('x'))->getMessage(), 'bash: x: unbound variable');
same([(new ExpansionException('m', true))->getMessage(), (new ExpansionException('m'))->fatal], ['m', false]);
$own = new ExecutionLimitException('m', 4, $cause = new Exception());
same([$own->getMessage(), $own->getCode(), $own->getPrevious(), $own->limit, $own->stdout], ['m', 4, $cause, '', '']);
echo "done\n";
?>
--EXPECT--
done
