--TEST--
The Network classes: messages, redirect counting, and bad settings
--FILE--
<?php
require __DIR__ . '/network.inc';

use BashBox\Network\{AllowList, NetworkConfig, SecureHttpClient, ValidatedRedirects};

$config = new NetworkConfig(['https://a.example', 'http://localhost', 'http://10.0.0.1'], ['GET', 'HEAD']);
$list = new AllowList(unserialize(serialize(clone $config)));
attempt(fn () => $list->validateRequest('POST', 'https://a.example'));
attempt(fn () => $list->validateRequest('GET', 'https://user:password@b.example/'));
attempt(fn () => $list->validateRequest('GET', 'http://localhost/'));
attempt(fn () => $list->validateRequest('GET', 'http://10.0.0.1/'));

$redirects = new ValidatedRedirects($list, 2);
attempt(fn () => $redirects->validate('GET', 'https://a.example/1', 'https://a.example/2'));
attempt(fn () => $redirects->validate('GET', 'https://a.example/2', 'http://localhost/'));
attempt(fn () => $redirects->validate('GET', 'https://a.example/2', 'https://a.example/3'));

attempt(fn () => new NetworkConfig());
attempt(fn () => new NetworkConfig([1]));
attempt(fn () => new NetworkConfig(timeout: -1));
attempt(fn () => new NetworkConfig(caBundle: "a\0b"));
attempt(fn () => new NetworkConfig(secretHeaders: ['https://a.example' => ['X-Key' => "a\nb"]]));
attempt(fn () => new NetworkConfig(secretHeaders: ['X-Key' => 'value']));
attempt(fn () => new SecureHttpClient((new ReflectionClass(NetworkConfig::class))->newInstanceWithoutConstructor()));
attempt(fn () => $list->__construct($config));
?>
--EXPECT--
NetworkAccessDeniedException 0: HTTP method "POST" is not allowed. Allowed methods: GET, HEAD. Set `dangerouslyAllowFullInternetAccess: true` to allow all methods (security risk).
NetworkAccessDeniedException 0: URL "https://user@b.example/" is not in the allowed URL prefixes. Set `dangerouslyAllowFullInternetAccess: true` to allow all URLs (security risk).
NetworkAccessDeniedException 0: Access to private/internal host "localhost" is denied (SSRF protection)
NetworkAccessDeniedException 0: Access to private/internal IP "10.0.0.1" (url: http://10.0.0.1/) is denied (SSRF protection)
null
NetworkAccessDeniedException 0: Redirect to denied URL: http://localhost/ (original: https://a.example/2). Access to private/internal host "localhost" is denied (SSRF protection)
NetworkAccessDeniedException 0: Access to private/internal host "localhost" is denied (SSRF protection)
RuntimeException 47: Maximum (2) redirects followed
{"allowedUrlPrefixes":[],"allowedMethods":["GET","POST","PUT","PATCH","DELETE","HEAD","OPTIONS"],"denyPrivateRanges":true,"maxResponseSize":10485760,"maxRedirects":20,"timeout":30,"dangerouslyAllowFullInternetAccess":false,"maxRequests":1000,"maxUploadSize":67108864,"caBundle":null,"secretHeaders":[]}
TypeError 0: Each value of $allowedUrlPrefixes must be of type string, int given
ValueError 0: $timeout must be greater than or equal to 0
ValueError 0: $caBundle must be the path of a file that PHP may read
ValueError 0: A header of $secretHeaders has a character that is not allowed
TypeError 0: Each value of $secretHeaders must be of type array, string given
Error 0: The BashBox\Network\NetworkConfig object has not been constructed
Error 0: The BashBox\Network\AllowList object has already been constructed
