package network

import (
	"fmt"
	"math/big"
	"net/netip"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

func addressConstants() []ruby.Constant {
	return []ruby.Constant{
		{Name: "IN4MASK", Value: value.NewInteger(ones(32))},
		{Name: "IN6MASK", Value: value.NewInteger(ones(128))},
		pattern("RE_IPV4ADDRLIKE", `\A(\d+)\.(\d+)\.(\d+)\.(\d+)\z`),
	}
}

func addressClassMethods() []ruby.Method {
	return []ruby.Method{{Name: "ntop new_ntoh", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) {
		bytes, err := c.ToText(c.Args[0])
		if err != nil {
			return nil, err
		}
		ip, ok := netip.AddrFromSlice([]byte(bytes))
		if !ok {
			return nil, c.Raise(invalidFamily, "unsupported address family")
		}
		text := value.NewString(ip.StringExpanded())
		if c.Name() == "ntop" {
			return text, nil
		}
		return c.Send(c.Self, "new", text)
	}}}
}

func addressMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "initialize", Max: 2, Run: initialize},
		{Name: "family", Run: reader(func(a address) ruby.Value { return a.family })},
		{Name: "to_i", Run: reader(func(a address) ruby.Value { return value.NewInteger(a.bits) })},
		{Name: "prefix", Run: reader(func(a address) ruby.Value { return value.Int(a.width() - a.hostBits().BitLen()) })},
		{Name: "hton", Run: reader(func(a address) ruby.Value { return value.NewBinaryString(string(a.bytes(a.bits))) })},
		{Name: "hash", Run: reader(func(a address) ruby.Value {
			return rubytext.Hash(value.NewString(a.key()))
		})},
		{Name: "to_s", Run: text(address.String)},
		{Name: "to_string", Run: text(func(a address) string { return a.expand(a.bits) + rubytext.ToS(a.zone) })},
		{Name: "netmask", Run: text(func(a address) string { return a.expand(a.mask) })},
		{Name: "_reverse", Private: true, Run: text(address.reversed)},
		{Name: "reverse", Run: text(address.pointerName)},
		{Name: "ip6_arpa", Run: only(inet6, text(address.pointerName))},
		{Name: "ip6_int", Run: only(inet6, text(func(a address) string { return a.reversed() + ".ip6.int" }))},
		{Name: "ipv4?", Run: question(func(a address) bool { return a.family == inet4 })},
		{Name: "ipv6?", Run: question(func(a address) bool { return a.family == inet6 })},
		{Name: "ipv4_mapped?", Run: question(func(a address) bool { return a.netip().Is4In6() })},
		{Name: "ipv4_compat?", Run: question(address.isCompatible)},
		{Name: "loopback?", Run: unmapped(netip.Addr.IsLoopback)},
		{Name: "private?", Run: unmapped(netip.Addr.IsPrivate)},
		{Name: "link_local?", Run: unmapped(netip.Addr.IsLinkLocalUnicast)},
		{Name: "inspect", Run: method(inspect)},
		{Name: "_to_string", Min: 1, Private: true, Run: method(expandArgument)},
		{Name: "zone_id", Run: method(zone)},
		{Name: "zone_id=", Min: 1, Run: method(zone)},
		{Name: "to_range", Run: method(toRange)},
		{Name: "include? ===", Min: 1, Run: method(includes)},
		{Name: "== <=>", Min: 1, Run: method(compare)},
		{Name: "eql?", Min: 1, Run: method(eql)},
		{Name: "mask", Min: 1, Run: onCopy(setMask)},
		{Name: "mask!", Min: 1, Run: edit(setMask)},
		{Name: "prefix=", Min: 1, Run: edit(setPrefix)},
		{Name: "set", Min: 1, Max: 2, Run: edit(setNumber)},
		{Name: "& |", Min: 1, Run: onCopy(combine)},
		{Name: "<< >>", Min: 1, Run: onCopy(shift)},
		{Name: "~", Run: onCopy(func(c ruby.Call, a address) (address, error) {
			return a.withBits(c, new(big.Int).Xor(a.bits, a.full()))
		})},
		{Name: "succ", Run: onCopy(func(c ruby.Call, a address) (address, error) {
			return a.withBits(c, new(big.Int).Add(a.bits, big.NewInt(1)))
		})},
		{Name: "ipv4_mapped ipv4_compat", Run: only(inet4, onCopy(embed))},
		{Name: "native", Run: onCopy(native)},
	}
}

func method(run func(ruby.Call, address) (ruby.Value, error)) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		a, err := load(c, c.Self)
		if err != nil {
			return nil, err
		}
		return run(c, a)
	}
}

func reader(get func(address) ruby.Value) ruby.Func {
	return method(func(_ ruby.Call, a address) (ruby.Value, error) { return get(a), nil })
}

func text(get func(address) string) ruby.Func {
	return reader(func(a address) ruby.Value { return value.NewString(get(a)) })
}

func question(ask func(address) bool) ruby.Func {
	return reader(func(a address) ruby.Value { return value.Bool(ask(a)) })
}

// unmapped is for Go's tests, which unlike Ruby's look inside an IPv4-mapped address.
func unmapped(ask func(netip.Addr) bool) ruby.Func {
	return question(func(a address) bool { return !a.netip().Is4In6() && ask(a.netip()) })
}

func only(family value.Int, run ruby.Func) ruby.Func {
	return method(func(c ruby.Call, a address) (ruby.Value, error) {
		if a.family != family {
			return nil, a.refuse(c, invalidAddress, "not an "+address{family: family}.version()+" address")
		}
		return run(c)
	})
}

type change func(ruby.Call, address) (address, error)

func edit(apply change) ruby.Func {
	return method(func(c ruby.Call, a address) (ruby.Value, error) {
		a, err := apply(c, a)
		if err != nil {
			return nil, err
		}
		return a.save(c, c.Self)
	})
}

func onCopy(apply change) ruby.Func {
	run := edit(apply)
	return func(c ruby.Call) (ruby.Value, error) {
		c.Self = c.Dup(c.Self, true)
		return run(c)
	}
}

func (a address) version() string {
	if a.family == inet4 {
		return "IPv4"
	}
	return "IPv6"
}

func (a address) key() string {
	return a.expand(a.bits) + rubytext.ToS(a.zone) + "/" + a.expand(a.mask)
}

func (a address) pointerName() string {
	if a.family == inet4 {
		return a.reversed() + ".in-addr.arpa"
	}
	return a.reversed() + ".ip6.arpa"
}

func (a address) isCompatible() bool {
	return a.family == inet6 && a.bits.BitLen() > 1 && a.bits.BitLen() <= 32
}

func toInteger(c ruby.Call, v ruby.Value) (*big.Int, error) {
	converted, err := c.Send(v, "to_i")
	if err != nil {
		return nil, err
	}
	if n, ok := asInteger(converted); ok {
		return n, nil
	}
	return nil, c.ConversionError(converted, "Integer")
}

func fromNumber(c ruby.Call, number, family ruby.Value) (a address, err error) {
	switch family {
	case inet4, inet6:
		a.family = family.(value.Int)
	case unspecified:
		return a, c.Raise(invalidFamily, "address family must be specified")
	default:
		return a, c.Raise(invalidFamily, "unsupported address family: %s", rubytext.ToS(family))
	}
	n, err := toInteger(c, number)
	if a.mask = a.full(); err != nil {
		return a, err
	}
	return a.withBits(c, n)
}

func initialize(c ruby.Call) (_ ruby.Value, err error) {
	var family ruby.Value = unspecified
	if len(c.Args) == 2 {
		family = c.Args[1]
	}
	var a address
	if text, ok := value.Text(c.Arg(0)); ok {
		a, err = parse(c, text, family)
	} else if len(c.Args) == 0 {
		a, err = parse(c, "::", family)
	} else {
		a, err = fromNumber(c, c.Args[0], family)
	}
	if err != nil {
		return nil, err
	}
	return a.save(c, c.Self)
}

// operand returns the argument as an address; a number is of the receiver's family.
func operand(c ruby.Call, a address) (address, error) {
	if text, ok := value.Text(c.Args[0]); ok {
		return parse(c, text, unspecified)
	}
	if c.IsA(c.Args[0], c.Class("IPAddr")) {
		return load(c, c.Args[0])
	}
	return fromNumber(c, c.Args[0], a.family)
}

func inspect(c ruby.Call, a address) (ruby.Value, error) {
	return value.NewString(fmt.Sprintf("#<%s: %s:%s>", c.ClassOf(c.Self).Name(), a.version(), a.key())), nil
}

func expandArgument(c ruby.Call, a address) (ruby.Value, error) {
	n, err := toInteger(c, c.Args[0])
	if err != nil {
		return nil, err
	}
	return value.NewString(a.expand(n)), nil
}

func zone(c ruby.Call, a address) (ruby.Value, error) {
	switch name, _ := value.Text(c.Arg(0)); {
	case a.family != inet6:
		return nil, c.Raise(invalidAddress, "not an IPv6 address")
	case len(c.Args) == 0:
		return a.zone, nil
	case c.Args[0] != nil && !isZone(name):
		return nil, c.Raise(invalidAddress, "invalid zone identifier for address")
	}
	return c.Args[0], c.SetIvar(c.Self, "@zone_id", c.Args[0])
}

func toRange(c ruby.Call, a address) (ruby.Value, error) {
	first, err := c.Send(c.ClassOf(c.Self), "new", value.NewInteger(a.first()), a.family)
	if err != nil {
		return nil, err
	}
	last, err := c.Send(c.ClassOf(c.Self), "new", value.NewInteger(a.last()), a.family)
	return &ruby.Range{Begin: first, End: last}, err
}

func includes(c ruby.Call, a address) (ruby.Value, error) {
	other, err := operand(c, a)
	if err != nil {
		return nil, err
	}
	return value.Bool(a.family == other.family && a.first().Cmp(other.first()) <= 0 && a.last().Cmp(other.last()) >= 0), nil
}

func compare(c ruby.Call, a address) (ruby.Value, error) {
	other, err := operand(c, a)
	related := err == nil && a.family == other.family
	if _, unrelated := c.Rescue(err, "StandardError"); unrelated {
		err = nil
	}
	switch {
	case c.Name() == "==":
		return value.Bool(related && a.bits.Cmp(other.bits) == 0), err
	case !related:
		return nil, err
	}
	return value.Int(a.bits.Cmp(other.bits)), nil
}

func eql(c ruby.Call, a address) (ruby.Value, error) {
	if c.ClassOf(c.Args[0]) != c.ClassOf(c.Self) {
		return value.Bool(false), nil
	}
	other, err := load(c, c.Args[0])
	return value.Bool(err == nil && a.key() == other.key()), err
}

func setMask(c ruby.Call, a address) (address, error) { return a.withMask(c, c.Args[0]) }

func setPrefix(c ruby.Call, a address) (address, error) {
	if _, ok := asInteger(c.Args[0]); !ok {
		return a, a.refuse(c, invalidPrefix, "prefix must be an integer")
	}
	return setMask(c, a)
}

func setNumber(c ruby.Call, a address) (address, error) {
	family := c.Arg(1)
	if family == nil {
		family = a.family
	}
	changed, err := fromNumber(c, c.Args[0], family)
	changed.mask, changed.zone = new(big.Int).And(a.mask, changed.full()), a.zone
	return changed, err
}

func combine(c ruby.Call, a address) (address, error) {
	other, err := operand(c, a)
	if err != nil {
		return a, err
	}
	if c.Name() == "&" {
		return a.withBits(c, new(big.Int).And(a.bits, other.bits))
	}
	return a.withBits(c, new(big.Int).Or(a.bits, other.bits))
}

func shift(c ruby.Call, a address) (address, error) {
	shifted, err := c.Send(value.NewInteger(a.bits), c.Name(), c.Args[0])
	if err != nil {
		return a, err
	}
	n, err := toInteger(c, shifted)
	if err != nil {
		return a, err
	}
	if c.Name() == "<<" {
		n = new(big.Int).And(n, a.full())
	}
	return a.withBits(c, n)
}

func embed(c ruby.Call, a address) (address, error) {
	if c.Name() == "ipv4_mapped" {
		a.bits = new(big.Int).Or(a.bits, big.NewInt(0xffff<<32))
		a.mask = new(big.Int).AndNot(ones(128), a.hostBits())
	}
	a.family = inet6
	return a, nil
}

func native(_ ruby.Call, a address) (address, error) {
	if a.netip().Is4In6() || a.isCompatible() {
		a = address{bits: new(big.Int).And(a.bits, ones(32)), mask: new(big.Int).And(a.mask, ones(32)), family: inet4}
	}
	return a, nil
}
