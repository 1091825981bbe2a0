package value

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

func hashOf(keysAndValues ...Value) *Hash {
	hash := &Hash{}
	for pair := range slices.Chunk(keysAndValues, 2) {
		hash.Set(pair[0], pair[1])
	}
	return hash
}

func TestSame(t *testing.T) {
	huge := func() Value { return NewInteger(new(big.Int).Lsh(big.NewInt(1), 70)) }
	for name, test := range map[string]struct {
		a, b Value
		want bool
	}{
		"nil":                {nil, nil, true},
		"integer and float":  {Int(1), Float(1), false},
		"case":               {NewString("a"), NewString("A"), false},
		"string and symbol":  {NewString("a"), Symbol("a"), false},
		"big integers":       {huge(), huge(), true},
		"zeros":              {Float(0), Float(math.Copysign(0, -1)), true},
		"arrays":             {NewArray(Int(1), NewString("a")), NewArray(Int(1), NewString("a")), true},
		"order of an array":  {NewArray(Int(1), Int(2)), NewArray(Int(2), Int(1)), false},
		"order of a hash":    {hashOf(Int(1), nil, Int(2), nil), hashOf(Int(2), nil, Int(1), nil), true},
		"nil and no entry":   {hashOf(Int(1), nil), hashOf(Int(2), nil), false},
		"sensitive contents": {&Sensitive{NewString("a")}, &Sensitive{NewString("a")}, true},
	} {
		if got := Same(test.a, test.b); got != test.want {
			t.Errorf("%s: Same is %v", name, got)
		}
		if test.want && HashCode(test.a) != HashCode(test.b) {
			t.Errorf("%s: the hash codes differ", name)
		}
	}
}

// The keys outnumber scanLimit, so both the scan and the index are held against a plain list.
func TestHashAgreesWithAList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		hash, list := &Hash{}, []Entry{}
		for step := range rapid.IntRange(0, 200).Draw(t, "steps") {
			n := rapid.IntRange(0, 20).Draw(t, "key")
			key := rapid.SampledFrom([]Value{Int(n), NewString(strconv.Itoa(n)), NewArray(Int(n))}).Draw(t, "kind")
			at := slices.IndexFunc(list, func(e Entry) bool { return Same(e.Key, key) })
			if _, found := hash.Get(key); found != (at >= 0) {
				t.Fatalf("Get(%v) found: %v", key, found)
			}
			switch remove := rapid.IntRange(0, 4).Draw(t, "action") == 0; {
			case remove:
				if hash.Delete(key); at >= 0 {
					list = slices.Delete(list, at, at+1)
				}
			case at >= 0:
				hash.Set(key, Int(step))
				list[at].Value = Int(step)
			default:
				hash.Set(key, Int(step))
				list = append(list, Entry{key, Int(step)})
			}
		}
		if !slices.Equal(hash.Clone().Entries(), list) {
			t.Fatalf("got %v, want %v", hash.Entries(), list)
		}
	})
}

func TestAppendLeavesEarlierTextAndClonesAlone(t *testing.T) {
	s := NewString("a")
	s.Append("b")
	text, clone := s.String(), s.Clone()
	s.Append("c")
	clone.Append("d")
	if got := []string{text, s.String(), clone.String()}; !slices.Equal(got, []string{"ab", "abc", "abd"}) {
		t.Errorf("got %q", got)
	}
}

func TestCopyThawsWhatFreezeFroze(t *testing.T) {
	text := NewString("a")
	shared := Freeze(hashOf(NewString("k"), NewArray(text))).(*Hash)
	own := Copy(shared).(*Hash)
	items, _ := own.GetString("k")
	copied := items.(*Array).Items[0].(*String)
	if !shared.Frozen() || !text.Frozen() || own.Frozen() || items.(*Array).Frozen() || copied.Frozen() {
		t.Fatal("only the original should be frozen, and all of it")
	}
	if copied.Append("b"); text.String() != "a" {
		t.Errorf("the original became %q", text)
	}
}

func TestACloneOfAFrozenHashChangesAlone(t *testing.T) {
	shared := &Hash{}
	for i := range 2 * scanLimit {
		shared.Set(Int(i), Int(i))
	}
	before := slices.Clone(Freeze(shared).(*Hash).Entries())
	shared.Clone().Set(Int(0), nil)
	shared.Clone().SetString("new", nil)
	shared.Clone().Delete(Int(1))
	if _, found := shared.GetString("new"); found || !slices.Equal(shared.Entries(), before) {
		t.Errorf("the original became %v", shared.Entries())
	}
}

func TestAValueThatHoldsItself(t *testing.T) {
	a, b := NewArray(Int(1)), NewArray(Int(1))
	a.Append(a)
	b.Append(b)
	if flat := Flatten(a); len(flat) != 2 || flat[1] != a {
		t.Errorf("Flatten gave %d items", len(flat))
	}
	if Copy(a).(*Array).Items[1] != a || Same(a, b) || HashCode(a) != HashCode(b) || !Freeze(a).(*Array).Frozen() {
		t.Error("each operation should stop at the loop")
	}
}
