--TEST--
NET-02 NET-03 NET-10: URLs are matched by field and by segment, with no connection
--FILE--
<?php
use BashBox\Network\{AllowList, NetworkConfig};
use BashBox\Network\Exceptions\NetworkAccessDeniedException;

function check(AllowList $list, bool $expected, string ...$urls): void
{
    foreach ($urls as $url) {
        try {
            $list->validateRequest('get', $url);
            echo $expected ? '' : "allowed: $url\n";
        } catch (NetworkAccessDeniedException) {
            echo $expected ? "denied: $url\n" : '';
        }
    }
    echo count($urls), $expected ? " allowed\n" : " denied\n";
}

$list = new AllowList(new NetworkConfig(['https://a.example', 'https://b.example/v1', 'http://c.example:81/d/?k=']));
check($list, true, 'https://a.example', 'https://A.example:443/x?y#z', 'https://a.example?../', 'https://b.example/v1',
    'https://b.example/v1/a%2Fb', 'https://b.example/v1/..a/.../b.', 'https://b.example/v1?x', 'http://c.example:81/d/?k=1');
check($list, false, 'https://a.example.evil.example', 'https://a.example@evil.example', 'https://user@a.example',
    'https://a.example:444', 'http://a.example', 'https://a.example\@evil.example', 'https://evil.example#@a.example',
    'a.example', '', "https://a.example/\r\nX: y", "https://a.example\0.evil.example", 'https://a.example/a b');
check($list, false, 'https://b.example/v10', 'https://b.example/v1-admin', 'https://b.example/v1%2Fx',
    'https://b.example/v1/../admin', 'https://b.example/v1/./x', 'https://b.example/v1/%2e%2E/admin',
    'https://b.example/v1/..%2fadmin', 'https://b.example/v1/%252e%252e/admin', 'https://b.example/v1/..;/admin',
    'https://b.example/v1/x%5c..%5c', 'https://b.example/v1/..', 'http://c.example:81/d/x?k=1', 'http://c.example:81/d/');
check(new AllowList(new NetworkConfig()), false, 'https://a.example');

$everything = new AllowList(new NetworkConfig(dangerouslyAllowFullInternetAccess: true));
check($everything, true, 'http://a.example/../x', 'https://b.example');
check($everything, false, 'file:///canary', 'ftp://a.example', 'gopher://a.example', 'dict://a.example', 'http://');
?>
--EXPECT--
8 allowed
12 denied
13 denied
1 denied
2 allowed
5 denied
