// Package network has Ruby's IPAddr, with the constants of Socket and the address patterns of Resolv.
// Nothing in it touches the network.
package network

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/ruby"
)

// The address families, with Linux's numbers.
const (
	unspecified value.Int = 0
	inet4       value.Int = 2
	inet6       value.Int = 10
)

const (
	invalidAddress = "IPAddr::InvalidAddressError"
	invalidPrefix  = "IPAddr::InvalidPrefixError"
	invalidFamily  = "IPAddr::AddressFamilyError"
)

// Library declares the classes.
func Library() ruby.Library {
	return ruby.Library{Features: []string{"ipaddr", "socket", "resolv"}, Classes: []ruby.Definition{
		{
			Name: "IPAddr", Includes: []string{"Comparable"},
			Methods: addressMethods, ClassMethods: addressClassMethods, Constants: addressConstants,
		},
		{Name: "IPAddr::Error", Super: "ArgumentError"},
		{Name: invalidAddress, Super: "IPAddr::Error"},
		{Name: invalidFamily, Super: "IPAddr::Error"},
		{Name: invalidPrefix, Super: invalidAddress},
		{Name: "Socket", Constants: socketConstants},
		{Name: "Socket::Constants", Module: true, Constants: socketConstants},
		{Name: "SocketError", Super: "StandardError"},
		{Name: "Resolv", Constants: resolvConstants},
		{Name: "Resolv::ResolvError", Super: "StandardError"},
		{Name: "Resolv::ResolvTimeout", Super: "Timeout::Error"},
		{Name: "Resolv::IPv4", Constants: ipv4Constants},
		{Name: "Resolv::IPv6", Constants: ipv6Constants},
	}}
}

func socketConstants() []ruby.Constant {
	return []ruby.Constant{
		{Name: "AF_UNSPEC", Value: unspecified}, {Name: "PF_UNSPEC", Value: unspecified},
		{Name: "AF_UNIX", Value: value.Int(1)}, {Name: "PF_UNIX", Value: value.Int(1)},
		{Name: "AF_INET", Value: inet4}, {Name: "PF_INET", Value: inet4},
		{Name: "AF_INET6", Value: inet6}, {Name: "PF_INET6", Value: inet6},
		{Name: "SOCK_STREAM", Value: value.Int(1)}, {Name: "SOCK_DGRAM", Value: value.Int(2)},
		{Name: "IPPROTO_TCP", Value: value.Int(6)}, {Name: "IPPROTO_UDP", Value: value.Int(17)},
	}
}

const (
	octet       = `(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])`
	ipv4Pattern = `\A(` + octet + `)\.(` + octet + `)\.(` + octet + `)\.(` + octet + `)\z`
)

// ipv6Pattern is as lax as Resolv's: it counts no groups around "::", and takes any numbers for an IPv4 tail.
const (
	group       = `\h{1,4}`
	groups      = `(?:` + group + `(?::` + group + `)*)?`
	dotted      = `\d+\.\d+\.\d+\.\d+`
	zoneSuffix  = `%[-0-9A-Za-z._~]+`
	ipv6Pattern = `\A(?:(?:` + group + `:){7}` + group + `|` + groups + `::` + groups +
		`|(?:` + group + `:){6}` + dotted + `|` + groups + `::(?:` + group + `:)*` + dotted +
		`|[Ff][Ee]80(?:(?::` + group + `){7}|:(?:` + groups + `::` + groups + `|:` + groups + `)?:` + group + `)` +
		zoneSuffix + `)\z`
)

func pattern(name, source string) ruby.Constant {
	return ruby.Constant{Name: name, Make: func(*ruby.Interpreter) (ruby.Value, error) { return regex.Compile(source, 0) }}
}

func resolvConstants() []ruby.Constant {
	return []ruby.Constant{pattern("AddressRegex", ipv4Pattern+"|"+ipv6Pattern)}
}

func ipv4Constants() []ruby.Constant {
	return []ruby.Constant{pattern("Regex", ipv4Pattern), pattern("Regex256", octet)}
}

func ipv6Constants() []ruby.Constant { return []ruby.Constant{pattern("Regex", ipv6Pattern)} }
