u = URI.parse('HTTPS://me:pw@Example.com:443/a?x=1#f'); [u, u.userinfo, u.host, u.port, u.request_uri, u.origin, u.normalize.to_s]
# => [#<URI::HTTPS https://me:pw@Example.com/a?x=1#f>, "me:pw", "Example.com", 443, "/a?x=1", "https://Example.com", "https://me:pw@example.com/a?x=1#f"]
['', 'a/b', '//h', 'http://', 'http:///p', 'urn:a:b?c', 'mailto:a@b', 'http://[::1]:8/', 'x://u@h_1:/p?', 'puppet:///modules/a'].map { |t| URI.split(t) }
# => [[nil, nil, nil, nil, nil, "", nil, nil, nil], [nil, nil, nil, nil, nil, "a/b", nil, nil, nil], [nil, nil, "h", nil, nil, "", nil, nil, nil], ["http", nil, nil, nil, nil, "", nil, nil, nil], ["http", nil, nil, nil, nil, "/p", nil, nil, nil], ["urn", nil, nil, nil, nil, nil, "a:b?c", nil, nil], ["mailto", nil, nil, nil, nil, nil, "a@b", nil, nil], ["http", nil, "[::1]", "8", nil, "/", nil, nil, nil], ["x", "u", "h_1", "", nil, "/p", nil, "", nil], ["puppet", nil, nil, nil, nil, "/modules/a", nil, nil, nil]]
['a b', ':a', 'http://h:x/', 'http://h/%zz', 'http://a@b@c/', 'é', nil, 'http://[1]/', '#a#b'].map { |t| URI.parse(t) rescue $! }
# => [#<URI::InvalidURIError: bad URI(is not URI?): "a b">, #<URI::InvalidURIError: bad URI(is not URI?): ":a">, #<URI::InvalidURIError: bad URI(is not URI?): "http://h:x/">, #<URI::InvalidURIError: bad URI(is not URI?): "http://h/%zz">, #<URI::InvalidURIError: bad URI(is not URI?): "http://a@b@c/">, #<URI::InvalidURIError: URI must be ascii only "\u00E9">, #<URI::InvalidURIError: bad URI(is not URI?): nil>, #<URI::InvalidURIError: bad URI(is not URI?): "http://[1]/">, #<URI::InvalidURIError: bad URI(is not URI?): "#a#b">]
%w[puppet:///a file:///a file://localhost/a ftp://h/a/b ftp://h ldap://h/dc=a postgres:///db].map { |t| u = URI(t); [u, u.host, u.port, u.path] }
# => [[#<URI::Generic puppet:/a>, nil, nil, "/a"], [#<URI::File file:///a>, "", nil, "/a"], [#<URI::File file:///a>, "", nil, "/a"], [#<URI::FTP ftp://h/a/b>, "h", 21, "a/b"], [#<URI::FTP ftp://h/>, "h", 21, ""], [#<URI::LDAP ldap://h/dc=a>, "h", 389, "/dc=a"], [#<URI::Generic postgres:///db>, nil, nil, "/db"]]
%w[g ./g/ ../g ../../../g /g //h ?y #s g?y#s . .. g/../h x:y].map { |t| URI.join('http://a/b/c/d?q', t).to_s }
# => ["http://a/b/c/g", "http://a/b/c/g/", "http://a/b/g", "http://a/g", "http://a/g", "http://h", "http://a/b/c/d?y", "http://a/b/c/d?q#s", "http://a/b/c/g?y#s", "http://a/b/c/", "http://a/b/", "http://a/b/c/h", "x:y"]
u = URI('http://h'); u.user = 'a'; u.password = 'b'; u.port = '81'; u.path = '/p'; u.query = 'a b"'; u.hostname = '::1'; u.to_s
# => "http://a:b@[::1]:81/p?a%20b%22"
URI('http://h').path = 'a'
# !> URI::InvalidComponentError: bad component(expected absolute path component): a
[URI::Generic.build(scheme: 'mysql+pymysql', userinfo: 'a:b', host: '::1', port: 3306, path: '/db', query: 'a=b'), URI::HTTPS.build(host: 'h', path: '/')]
# => [#<URI::Generic mysql+pymysql://a:b@[::1]:3306/db?a=b>, #<URI::HTTPS https://h/>]
URI::Generic.build(scheme: 'a', host: 'a_b')
# !> URI::InvalidComponentError: bad component(expected host component): a_b
[URI('http://H') == URI('http://h/'), URI('http://h').is_a?(URI), URI('https://h').is_a?(URI::HTTP), URI('a').relative?]
# => [true, true, true, true]
['http://h/a', 'see ftp://h', '/a', 'https://h:1/a?b#c'].map { |t| URI::DEFAULT_PARSER.make_regexp(%w[http https]).match(t)&.captures }
# => [["http", nil, nil, "h", nil, nil, "/a", nil, nil], nil, nil, ["https", nil, nil, "h", "1", nil, "/a", "b", "c"]]
URI.extract('see http://a/b and mailto:c@d.')
# => ["http://a/b", "mailto:c@d."]
