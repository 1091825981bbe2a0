package cfn

import (
	"fmt"
	"math/big"
	"net/netip"

	"github.com/purser-iac/purser/catalog/value"
)

const maxSubnets = 256

func cidrArguments() signature {
	return signature{"[BLOCK, COUNT, BITS]", []kind{scalar, scalar, scalar}}
}

func cidr(argument value.Value) (value.Value, error) {
	operands, err := cidrArguments().values(argument)
	if err != nil {
		return nil, err
	}
	text, _ := Text(operands[0])
	block, err := netip.ParsePrefix(text)
	if err != nil {
		return nil, fmt.Errorf("'%s' is not an address block such as 10.0.0.0/16", text)
	}
	count, err := wholeNumber(operands[1], "the count")
	if err != nil {
		return nil, err
	}
	bits, err := wholeNumber(operands[2], "the number of host bits")
	if err != nil {
		return nil, err
	}
	width := block.Addr().BitLen()
	switch spare := width - block.Bits() - bits; {
	case count < 1 || count > maxSubnets:
		return nil, fmt.Errorf("the count must be from 1 to %d, not %d", maxSubnets, count)
	case bits < 0 || spare < 0 || count > 1<<min(spare, 8):
		return nil, fmt.Errorf("%d subnets with %d host bits do not fit into %s", count, bits, text)
	}
	bytes := block.Masked().Addr().AsSlice()
	next, step := new(big.Int).SetBytes(bytes), new(big.Int).Lsh(big.NewInt(1), uint(bits))
	subnets := make([]string, count)
	for i := range subnets {
		address, _ := netip.AddrFromSlice(next.FillBytes(bytes))
		subnets[i] = netip.PrefixFrom(address, width-bits).String()
		next.Add(next, step)
	}
	return value.NewStrings(subnets), nil
}
