<?php
// The resident size of this process, as Linux reports it.

declare(strict_types=1);

function peakKilobytes(): int
{
    preg_match('/^VmHWM:\s*(\d+)/m', file_get_contents('/proc/self/status'), $match);
    return (int) $match[1];
}

/** Lowers the peak to the present size, and returns it. */
function resetPeakKilobytes(): int
{
    file_put_contents('/proc/self/clear_refs', '5');
    return peakKilobytes();
}
