t = "a b/é~*+&'[%"; [CGI.escape(t), URI.encode_www_form_component(t), URI::DEFAULT_PARSER.escape(t), URI::Parser.new.escape(t, /[^a-z]/)]
# => ["a+b%2F%C3%A9~%2A%2B%26%27%5B%25", "a+b%2F%C3%A9%7E*%2B%26%27%5B%25", "a%20b/%C3%A9~*+&'[%25", "a%20b%2F%C3%A9%7E%2A%2B%26%27%5B%25"]
[CGI.unescape('a+%C3%A9%z'), URI::DEFAULT_PARSER.unescape('a+%20'), URI.decode_www_form('a=1&b&c=+%26'), CGI.parse('a=1&a=2&b')]
# => ["a é%z", "a+ ", [["a", "1"], ["b", ""], ["c", " &"]], {"a"=>["1", "2"], "b"=>[]}]
URI.decode_www_form_component('%z')
# !> ArgumentError: invalid %-encoding (%z)
URI.encode_www_form(a: [1, nil, 2], 'b c' => nil, d: '', e: [])
# => "a=1&&a=2&b+c&d=&"
[CGI.escapeHTML(%q(<a href="x">'&)), CGI.unescapeHTML('&lt;&#39;&#x41;&amp;lt;&nbsp;')]
# => ["&lt;a href=&quot;x&quot;&gt;&#39;&amp;", "<'A&lt;&nbsp;"]
