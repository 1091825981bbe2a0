package network

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"math/big"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

// An address is the state of an IPAddr. It is kept in instance variables, since modules read and set those.
// Its numbers are never changed in place.
type address struct {
	bits, mask *big.Int
	family     value.Int
	zone       ruby.Value
}

func ones(count int) *big.Int {
	n := big.NewInt(1)
	return n.Sub(n.Lsh(n, uint(count)), big.NewInt(1))
}

func (a address) width() int {
	if a.family == inet4 {
		return 32
	}
	return 128
}

func (a address) full() *big.Int { return ones(a.width()) }

func (a address) holds(n *big.Int) bool { return n.Sign() >= 0 && n.BitLen() <= a.width() }

func (a address) hostBits() *big.Int { return new(big.Int).AndNot(a.full(), a.mask) }

func (a address) first() *big.Int { return new(big.Int).And(a.bits, a.mask) }

func (a address) last() *big.Int { return new(big.Int).Or(a.bits, a.hostBits()) }

func (a address) bytes(n *big.Int) []byte {
	return new(big.Int).And(n, a.full()).FillBytes(make([]byte, a.width()/8))
}

func (a address) netip() netip.Addr {
	ip, _ := netip.AddrFromSlice(a.bytes(a.bits))
	return ip
}

func (a address) expand(n *big.Int) string {
	ip, _ := netip.AddrFromSlice(a.bytes(n))
	return ip.StringExpanded()
}

func (a address) String() string {
	ip := a.netip()
	switch {
	case a.family == inet6 && a.bits.BitLen() > 16 && a.bits.BitLen() <= 32 && a.zone == nil:
		return "::" + address{bits: a.bits, family: inet4}.String()
	case ip.Is4In6() && a.zone != nil:
		low := a.bits.Uint64()
		return fmt.Sprintf("::ffff:%x:%x%s", low>>16&0xffff, low&0xffff, rubytext.ToS(a.zone))
	}
	return ip.String() + rubytext.ToS(a.zone)
}

func (a address) reversed() string {
	parts := strings.Split(a.netip().String(), ".")
	if a.family == inet6 {
		parts = strings.Split(hex.EncodeToString(a.bytes(a.bits)), "")
	}
	slices.Reverse(parts)
	return strings.Join(parts, ".")
}

func asInteger(v ruby.Value) (*big.Int, bool) {
	switch v.(type) {
	case value.Int, *value.BigInt:
		return rubytext.BigOf(v), true
	}
	return nil, false
}

func load(c ruby.Call, object ruby.Value) (address, error) {
	ivar := func(name string) ruby.Value {
		v, _ := c.Ivar(object, name)
		return v
	}
	a := address{zone: ivar("@zone_id")}
	a.family, _ = ivar("@family").(value.Int)
	a.bits, _ = asInteger(ivar("@addr"))
	a.mask, _ = asInteger(ivar("@mask_addr"))
	if a.bits == nil || a.mask == nil || a.family != inet4 && a.family != inet6 {
		return a, c.Raise(invalidFamily, "unsupported address family")
	}
	return a, nil
}

func (a address) save(c ruby.Call, object ruby.Value) (ruby.Value, error) {
	return object, cmp.Or(
		c.SetIvar(object, "@mask_addr", value.NewInteger(a.mask)), c.SetIvar(object, "@family", a.family),
		c.SetIvar(object, "@addr", value.NewInteger(a.bits)), c.SetIvar(object, "@zone_id", a.zone))
}

// refuse raises an error that ends, as Ruby's do, with the address so far rather than with the input.
func (a address) refuse(c ruby.Call, class, complaint string) error {
	if a.bits == nil {
		return c.Raise(class, "%s: ", complaint)
	}
	return c.Raise(class, "%s: %s", complaint, a.bits)
}

func (a address) withBits(c ruby.Call, n *big.Int) (address, error) {
	if !a.holds(n) {
		return a, a.refuse(c, invalidAddress, "invalid address")
	}
	a.bits = n
	return a, nil
}

// withMask takes a prefix length, or a text that holds one or a netmask.
func (a address) withMask(c ruby.Call, mask ruby.Value) (address, error) {
	text, isText := value.Text(mask)
	switch {
	case isText && !rubytext.IsDigits(text):
		netmask, err := parse(c, text, unspecified)
		if err != nil {
			return a, err
		}
		if netmask.family != a.family {
			return a, a.refuse(c, invalidPrefix, "address family is not same")
		}
		if host := new(big.Int).Xor(netmask.bits, netmask.mask); host.Cmp(ones(host.BitLen())) != 0 {
			return a, a.refuse(c, invalidPrefix, "invalid mask "+text)
		}
		a.mask = netmask.bits
	case len(text) > 1 && text[0] == '0':
		return a, c.Raise(invalidPrefix, "leading zeros in prefix")
	default:
		if isText {
			mask = rubytext.ToI(text, 10)
		}
		length, ok := asInteger(mask)
		if !ok {
			_, err := c.Send(mask, "<", value.Int(0))
			return a, cmp.Or(err, c.ConversionError(mask, "Integer"))
		}
		if length.Sign() < 0 || length.Cmp(big.NewInt(int64(a.width()))) > 0 {
			return a, a.refuse(c, invalidPrefix, "invalid length")
		}
		a.mask = new(big.Int).AndNot(a.full(), ones(a.width()-int(length.Int64())))
	}
	a.bits = a.first()
	return a, nil
}

func isZone(text string) bool {
	name, ok := strings.CutPrefix(text, "%")
	return ok && name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return r != '_' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
	})
}

func parse(c ruby.Call, text string, family ruby.Value) (a address, err error) {
	text, mask, masked := strings.Cut(text, "/")
	if strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
		text, family = text[1:len(text)-1], inet6
	}
	if i := strings.LastIndexByte(text, '%'); i >= 0 && isZone(text[i:]) {
		text, a.zone, family = text[:i], value.NewString(text[i:]), inet6
	}
	var bytes []byte
	if family == unspecified || family == inet4 {
		bytes, err = parseDotted(c, text)
		a.family = inet4
	}
	if bytes == nil && err == nil && (family == unspecified || family == inet6) {
		bytes, err = parseColons(c, text)
		a.family = inet6
	}
	if bytes == nil {
		return a, cmp.Or(err, c.Raise(invalidFamily, "address family mismatch"))
	}
	if a.bits, a.mask = new(big.Int).SetBytes(bytes), a.full(); masked {
		return a.withMask(c, value.NewString(mask))
	}
	return a, nil
}

// parseDotted returns nil, and no error, for a text that is not four numbers.
func parseDotted(c ruby.Call, text string) ([]byte, error) {
	parts := strings.Split(text, ".")
	if len(parts) != 4 || slices.ContainsFunc(parts, func(part string) bool { return !rubytext.IsDigits(part) }) {
		return nil, nil
	}
	bytes := make([]byte, 4)
	for i, part := range parts {
		n, err := strconv.ParseUint(part, 10, 8)
		if err != nil {
			return nil, address{}.refuse(c, invalidAddress, "invalid address")
		}
		if len(part) > 1 && part[0] == '0' {
			return nil, address{}.refuse(c, invalidAddress, "zero-filled number in IPv4 address is ambiguous")
		}
		bytes[i] = byte(n)
	}
	return bytes, nil
}

func parseColons(c ruby.Call, text string) ([]byte, error) {
	if _, err := parseDotted(c, text[strings.LastIndexByte(text, ':')+1:]); err != nil {
		return nil, err
	}
	ip, err := netip.ParseAddr(text)
	if err != nil || !ip.Is6() || ip.Zone() != "" || strings.Contains(text, ".") && strings.Count(text, ":") > 6 {
		return nil, address{}.refuse(c, invalidAddress, "invalid address")
	}
	return ip.AsSlice(), nil
}
