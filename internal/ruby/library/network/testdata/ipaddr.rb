a = IPAddr.new('10.1.2.3/22'); [a, a.to_s, a.prefix, a.netmask, a.to_range.last.to_s, a.include?('10.1.3.0/24'), a.private?, a.reverse]
# => [#<IPAddr: IPv4:10.1.0.0/255.255.252.0>, "10.1.0.0", 22, "255.255.252.0", "10.1.3.255", true, true, "0.0.1.10.in-addr.arpa"]
a = IPAddr.new('[2001:DB8::1]/64'); [a, a.to_s, a.to_string, a.to_i, a.succ.to_s, a.ip6_arpa, a.hton.bytesize]
# => [#<IPAddr: IPv6:2001:0db8:0000:0000:0000:0000:0000:0000/ffff:ffff:ffff:ffff:0000:0000:0000:0000>, "2001:db8::", "2001:0db8:0000:0000:0000:0000:0000:0000", 42540766411282592856903984951653826560, "2001:db8::1", "0.0.0.0.0.0.0.0.0.0.0.0.0.0.0.0.0.0.0.0.0.0.0.0.8.b.d.0.1.0.0.2.ip6.arpa", 16]
%w[:: ::1 ::1.2.3.4 ::ffff:1.2.3.4 1:0:0:2:0:0:0:3 1:0:2:3:4:5:6:7 0:0:1:0:0:2:3:4 fe80::1%eth0 1:2:3:4:5:6:7:: ::1:0].map { |t| IPAddr.new(t).to_s }
# => ["::", "::1", "::1.2.3.4", "::ffff:1.2.3.4", "1:0:0:2::3", "1:0:2:3:4:5:6:7", "::1:0:0:2:3:4", "fe80::1%eth0", "1:2:3:4:5:6:7:0", "::0.1.0.0"]
['', '1.2.3', '1.2.3.256', '01.2.3.4', '1.2.3.4/33', '1.2.3.4/08', '1.2.3.4/255.0.255.0', '1.2.3.4/', ':::', '1.2.3.4/::', ' 1.2.3.4', '[1.2.3.4]'].map { |t| IPAddr.new(t) rescue $! }
# => [#<IPAddr::InvalidAddressError: invalid address: >, #<IPAddr::InvalidAddressError: invalid address: >, #<IPAddr::InvalidAddressError: invalid address: >, #<IPAddr::InvalidAddressError: zero-filled number in IPv4 address is ambiguous: >, #<IPAddr::InvalidPrefixError: invalid length: 16909060>, #<IPAddr::InvalidPrefixError: leading zeros in prefix>, #<IPAddr::InvalidPrefixError: invalid mask 255.0.255.0: 16909060>, #<IPAddr::InvalidAddressError: invalid address: >, #<IPAddr::InvalidAddressError: invalid address: >, #<IPAddr::InvalidPrefixError: address family is not same: 16909060>, #<IPAddr::InvalidAddressError: invalid address: >, #<IPAddr::InvalidAddressError: invalid address: >]
a = IPAddr.new('1.2.3.4'); [a & '255.255.0.0', a | 1, ~a, a << 8, a >> 8, a.mask('255.0.0.0'), a.ipv4_mapped.native].map(&:to_s)
# => ["1.2.0.0", "1.2.3.5", "254.253.252.251", "2.3.4.0", "0.1.2.3", "1.0.0.0", "1.2.3.4"]
a = IPAddr.new('1.2.3.4'); [a == '1.2.3.4', a == 'x', a <=> IPAddr.new('::1'), [a, a.dup].uniq.size, a.instance_variable_get(:@mask_addr)]
# => [true, false, nil, 1, 4294967295]
[IPAddr.new(1, Socket::AF_INET6).to_s, IPAddr.new_ntoh("\1\2\3\4").to_s, IPAddr.new('10.0.0.0/31').to_range.map(&:to_s)]
# => ["::1", "1.2.3.4", ["10.0.0.0", "10.0.0.1"]]
IPAddr.new(1)
# !> IPAddr::AddressFamilyError: address family must be specified
IPAddr.new('255.255.255.255').succ
# !> IPAddr::InvalidAddressError: invalid address: 4294967295
class Cidr < IPAddr; def wide = _to_string(@mask_addr); end; c = Cidr.new('10.0.0.0/8'); [c.wide, c.mask(4).class]
# => ["255.0.0.0", Cidr]
%w[1.2.3.4 1.2.3.256 01.2.3.4 ::1 1::2::3 ::ffff:1.2.3.4 fe80::1%eth0 1:2:3:4:5:6:7:8 x].map { |t| [t =~ Resolv::IPv4::Regex, t =~ Resolv::IPv6::Regex] }
# => [[0, nil], [nil, nil], [nil, nil], [nil, 0], [nil, nil], [nil, 0], [nil, 0], [nil, 0], [nil, nil]]
