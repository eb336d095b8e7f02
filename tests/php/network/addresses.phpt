--TEST--
NET-04 NET-05: addresses are classified from their bytes, with no lookup
--FILE--
<?php
use BashBox\Network\{AllowList, NetworkConfig};
use BashBox\Network\Exceptions\NetworkAccessDeniedException;

$list = new AllowList(new NetworkConfig(dangerouslyAllowFullInternetAccess: true));

function allows(Closure $check): bool
{
    try {
        $check();
        return true;
    } catch (NetworkAccessDeniedException) {
        return false;
    }
}

function check(bool $expected, string $addresses): void
{
    global $list;
    $addresses = preg_split('/\s+/', $addresses);
    foreach ($addresses as $address) {
        $url = str_contains($address, ':') ? "http://[$address]/" : "http://$address/";
        if (allows(fn () => $list->validateRequest('GET', $url)) !== $expected
            || allows(fn () => $list->validateConnectedIp($address, $url)) !== $expected) {
            echo "wrong: $address\n";
        }
    }
    echo count($addresses), $expected ? " public\n" : " private\n";
}

check(false, '0.0.0.0 0.255.255.255 10.0.0.0 10.255.255.255 100.64.0.0 100.127.255.255 127.0.0.1 127.255.255.255
    169.254.0.0 169.254.255.255 172.16.0.0 172.31.255.255 192.0.0.0 192.0.0.255 192.0.2.1 192.88.99.1 192.168.0.0
    192.168.255.255 198.18.0.0 198.19.255.255 198.51.100.1 203.0.113.1 224.0.0.0 240.0.0.0 255.255.255.255');
check(true, '1.0.0.0 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 126.255.255.255 128.0.0.0 169.253.255.255
    169.255.0.0 172.15.255.255 172.32.0.0 192.0.1.0 192.167.255.255 192.169.0.0 198.17.255.255 198.20.0.0 223.255.255.255');
check(false, '2130706433 0x7f000001 017700000001 0177.0.0.1 0x7f.1 127.1 10.1 0');
check(false, ':: ::1 ::11.0.0.1 ::ffff:127.0.0.1 ::ffff:11.0.0.1 ::ffff:0:11.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1
    100::1 2001::1 2001:1ff::1 2001:db8::1 2002:7f00:1:: 3fff:fff::1 fc00::1 fdff::1 fe80::1 fe80::1%25eth0
    2400::1%25eth0 fec0::1 ff02::1 1::2::3');
check(true, '2001:200::1 2400::1 64:ff9b::11.0.0.1 2002:b00:1:: 3fff:1000::1');
check(false, 'localhost LOCALHOST. ip6-loopback a.localhost printer.local db.internal');
var_dump(allows(fn () => $list->validateConnectedIp('a.example', 'http://a.example/')));
?>
--EXPECT--
25 private
17 public
8 private
22 private
5 public
6 private
bool(false)
