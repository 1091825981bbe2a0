// Package twister is Ruby's Random: the Mersenne Twister MT19937, seeded and drawn from so that every result agrees
// with Ruby's to the bit. Catalogs depend on that through fqdn_rand and its kin. It is not for secrets.
package twister

import (
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"sync"
)

const (
	stateSize = 624
	shift     = 397
)

// A Twister is a stream of random numbers. A copy goes on from the same place.
type Twister struct {
	state [stateSize]uint32
	next  int
}

// New returns the stream of Random.new(seed). The sign of seed does not matter.
func New(seed *big.Int) *Twister {
	t := &Twister{} // which this function is small enough to leave on its caller's stack
	t.seed(seed)
	return t
}

func (t *Twister) seed(seed *big.Int) {
	key := words(seed)
	if len(key) > 1 && key[len(key)-1] == 1 { // Ruby takes a leading 1 for a guard that keeps zeros below it
		key = key[:len(key)-1]
	}
	if len(key) <= 1 {
		t.fill(append(key, 0)[0])
	} else {
		t.mix(key)
	}
}

// words returns the magnitude of n, least significant word first.
func words(n *big.Int) []uint32 {
	bytes := n.FillBytes(make([]byte, (n.BitLen()+31)/32*4))
	key := make([]uint32, 0, len(bytes)/4+1)
	for word := range slices.Chunk(bytes, 4) {
		key = append(key, binary.BigEndian.Uint32(word))
	}
	slices.Reverse(key)
	return key
}

func (t *Twister) fill(seed uint32) {
	for i := range t.state {
		t.state[i] = seed
		seed = 1812433253*(seed^seed>>30) + uint32(i+1)
	}
}

// beforeMixing is the state that every long seed is mixed into.
var beforeMixing = sync.OnceValue(func() *Twister {
	t := &Twister{}
	t.fill(19650218)
	return t
})

func (t *Twister) mix(key []uint32) {
	t.state = beforeMixing().state
	at, previous, i := 1, t.state[0], 0
	for range max(stateSize, len(key)) {
		previous = (t.state[at] ^ (previous^previous>>30)*1664525) + key[i] + uint32(i)
		t.state[at], at = previous, after(at)
		if i++; i == len(key) {
			i = 0
		}
	}
	for range stateSize - 1 {
		previous = (t.state[at] ^ (previous^previous>>30)*1566083941) - uint32(at)
		t.state[at], at = previous, after(at)
	}
	t.state[0] = 1 << 31
}

// after returns the next place to stir, which is never the first.
func after(at int) int {
	if at == stateSize-1 {
		return 1
	}
	return at + 1
}

// Uint32 returns the next 32 bits. It renews one word of the state at a time, since most streams are drawn from once.
func (t *Twister) Uint32() uint32 {
	i := t.next
	t.next = (i + 1) % stateSize
	joined := t.state[i]&(1<<31) | t.state[t.next]&^(1<<31)
	y := t.state[(i+shift)%stateSize] ^ joined>>1 ^ (joined&1)*0x9908b0df
	t.state[i] = y
	y ^= y >> 11
	y ^= y << 7 & 0x9d2c5680
	y ^= y << 15 & 0xefc60000
	return y ^ y>>18
}

// Float is rand: a number from 0 up to but not including 1.
func (t *Twister) Float() float64 {
	high, low := t.Uint32()>>5, t.Uint32()>>6
	return (float64(high)*(1<<26) + float64(low)) / (1 << 53)
}

// FloatInclusive is rand(0.0..1.0).
func (t *Twister) FloatInclusive() float64 {
	drawn := uint64(t.Uint32())<<32 | uint64(t.Uint32())
	scaled, _ := bits.Mul64(drawn, 1<<53|1)
	return math.Ldexp(float64(scaled), -53)
}

// Below is rand(n): an integer from 0 up to but not including n, which must be positive.
func (t *Twister) Below(n int64) int64 {
	limit := uint64(n - 1)
	if limit == 0 {
		return 0
	}
	mask := uint64(math.MaxUint64) >> bits.LeadingZeros64(limit)
	for {
		var drawn uint64
		if mask>>32 != 0 {
			if drawn = uint64(t.Uint32()) << 32 & mask; drawn > limit {
				continue
			}
		}
		if drawn |= uint64(t.Uint32()) & mask; drawn <= limit {
			return int64(drawn)
		}
	}
}

// BelowBig is [Twister.Below] for an integer of any size.
func (t *Twister) BelowBig(n *big.Int) *big.Int {
	limit := words(new(big.Int).Sub(n, big.NewInt(1)))
	for {
		if drawn, ok := t.drawUpTo(limit); ok {
			return new(big.Int).SetBytes(drawn)
		}
	}
}

// drawUpTo draws words from the most significant down, and gives up as soon as the number is sure to exceed limit.
func (t *Twister) drawUpTo(limit []uint32) (drawn []byte, ok bool) {
	level := true
	for i, most := range slices.Backward(limit) {
		word := t.Uint32()
		if i == len(limit)-1 {
			word &= math.MaxUint32 >> bits.LeadingZeros32(most)
		}
		if level && word > most {
			return nil, false
		}
		level = level && word == most
		drawn = binary.BigEndian.AppendUint32(drawn, word)
	}
	return drawn, true
}

// Bytes is Random#bytes.
func (t *Twister) Bytes(count int) []byte {
	bytes := make([]byte, 0, count+3)
	for len(bytes) < count {
		bytes = binary.LittleEndian.AppendUint32(bytes, t.Uint32())
	}
	return bytes[:count]
}
