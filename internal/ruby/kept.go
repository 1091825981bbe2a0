package ruby

import (
	"errors"
	"reflect"
	"slices"

	"github.com/purser-iac/purser/catalog/value"
)

// errBreach ends a compile that cannot go on in this interpreter.
var errBreach = errors.New("code has changed something that compiles share")

// An owner is the work that made a kept thing, as an index into holdings.owners.
type owner uint32

const (
	notKept owner = iota
	builtIn
	// onLoan marks a value of the compile's while a recording may see it.
	onLoan = ^owner(0)
)

// holdings are the things that outlast a compile. Objects and frames carry their own mark.
type holdings struct {
	owners []string
	// values has the strings, arrays and hashes that are not frozen, and the blocks.
	values valueOwners
	loans  []Value

	breached bool
	culprit  string
}

// valueOwners has the marks of values that carry none. It is asked before every change, and nearly always in vain.
type valueOwners struct {
	owners map[Value]owner
	// addresses has a bit for each that was ever there.
	addresses [1 << (addressBits - 6)]uint64
}

const addressBits = 17

// addressCode hashes a pointer to addressBits bits.
func addressCode(pointer reflect.Value) uint64 {
	const mixer = 0x9E3779B97F4A7C15
	return uint64(pointer.Pointer()) * mixer >> (64 - addressBits)
}

func addressBit(pointer Value) (word int, bit uint64) {
	code := addressCode(reflect.ValueOf(pointer))
	return int(code / 64), 1 << (code % 64)
}

func (m *valueOwners) ownerOf(pointer Value) owner {
	if word, bit := addressBit(pointer); m.addresses[word]&bit == 0 {
		return notKept
	}
	return m.owners[pointer]
}

func (m *valueOwners) set(pointer Value, by owner) {
	word, bit := addressBit(pointer)
	m.addresses[word] |= bit
	m.owners[pointer] = by
}

// A Keepable is an [Object.Data] or [Class.Data] that may outlast a compile. Whatever changes it must first call
// [Interpreter.WillChange] with its object or class. Work that leaves any other data behind is not kept.
type Keepable interface {
	// Holds shows the values that it refers to.
	Holds(show func(Value))
}

// IsKept reports whether an object or a class outlasts the compile.
func (in *Interpreter) IsKept(v Value) bool { return in.ownerOf(v) != notKept }

func (in *Interpreter) ownerOf(v Value) owner {
	switch v := v.(type) {
	case *Object:
		return v.kept
	case *Class:
		return v.object.kept
	case *value.String, *value.Array, *value.Hash, *Proc:
		if in.keeper != nil {
			return in.keeper.values.ownerOf(v)
		}
	}
	return notKept
}

// WillChange must come before a change to v that [Interpreter.CheckFrozen] has not allowed. After an error, v must
// stay as it is if it is a string, an array or a hash, which the results of other compiles may hold.
func (in *Interpreter) WillChange(v Value) error {
	k := in.keeper
	if in.mutations++; k == nil {
		return nil
	}
	switch by := in.ownerOf(v); {
	case k.loadPath.is(v):
		k.changeLoadPath()
	case by == notKept:
	case by == onLoan:
		in.Unrepeatable()
	default:
		return k.breach(by)
	}
	return nil
}

func (k *keeper) breach(by owner) error {
	if !k.breached {
		k.breached, k.culprit = true, k.owners[by]
	}
	return errBreach
}

// Breach reports whether code set out to change what kept work has made. The compile is then worthless, whatever its
// outcome, and must start again in a new interpreter. The name of that work, if there is one, is best banned.
func (in *Interpreter) Breach() (work string, breached bool) {
	if in.keeper == nil {
		return "", false
	}
	return in.keeper.culprit, in.keeper.breached
}

// Release returns plain data that shares nothing changeable with later compiles: v itself, or else a copy.
// The data must not hold itself.
func (in *Interpreter) Release(v Value) Value {
	if !in.holdsKept(v) {
		return v
	}
	switch v := v.(type) {
	case *value.Array:
		array := v.Clone()
		for i, item := range array.Items {
			array.Items[i] = in.Release(item)
		}
		return array
	case *value.Hash:
		hash := value.NewHash(v.Len())
		for _, entry := range v.Entries() {
			hash.Set(in.Release(entry.Key), in.Release(entry.Value))
		}
		return hash
	case *value.Sensitive:
		return &value.Sensitive{Value: in.Release(v.Value)}
	}
	return value.Copy(v)
}

func (in *Interpreter) holdsKept(v Value) bool {
	switch v := v.(type) {
	case *value.Array:
		return in.IsKept(v) || slices.ContainsFunc(v.Items, in.holdsKept)
	case *value.Hash:
		return in.IsKept(v) || slices.ContainsFunc(v.Entries(), func(entry value.Entry) bool {
			return in.holdsKept(entry.Key) || in.holdsKept(entry.Value)
		})
	case *value.Sensitive:
		return in.holdsKept(v.Value)
	}
	return in.IsKept(v)
}

// Lend lets the work under way see plain data of the compile's. If it changes or holds on to that, it is not kept.
func (in *Interpreter) Lend(v Value) {
	k := in.keeper
	if !in.Recording() {
		return
	}
	lent := k.newCensus()
	if lent.add(v); lent.refused {
		in.Unrepeatable()
	}
	for found := range lent.seen {
		k.values.set(found, onLoan)
		k.loans = append(k.loans, found)
	}
}

func (k *keeper) takeBackLoans() {
	for _, v := range k.loans {
		delete(k.values.owners, v)
	}
	k.loans = nil
}

// keep marks what a census has found, unless it refused something.
func (k *keeper) keep(c *census, work string) bool {
	if c.refused {
		return false
	}
	by := owner(len(k.owners))
	k.owners = append(k.owners, work)
	for _, v := range c.values {
		k.values.set(v, by)
	}
	for mark := range c.marked {
		*mark = by
	}
	k.size += 1 + len(c.seen) + len(c.marked) + c.bytes/bytesOfValue
	return true
}

// keepWith adds to a kept object what has been made for it on demand.
func (k *keeper) keepWith(o *Object, v Value) {
	found := k.newCensus()
	if found.add(v); !k.keep(found, k.owners[o.kept]) {
		_ = k.breach(o.kept) // the compile's end tells
	}
}
