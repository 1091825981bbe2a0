package ruby

import (
	"encoding/binary"
	"math"

	"github.com/purser-iac/purser/catalog/value"
)

// largestInput bounds the bytes of an input, and so the depth of its values.
const largestInput = 1 << 15

// An Input spells plain data such that two are equal only if nothing but identity tells the data apart.
// The zero Input is empty.
type Input struct {
	spelt []byte
	// odd is true if something was added that is too large, or is not plain data.
	odd bool
}

// Reset empties it, and keeps its room.
func (i *Input) Reset() { i.spelt, i.odd = i.spelt[:0], false }

// Text returns the spelling, and whether all that was added has one.
func (i *Input) Text() (string, bool) { return string(i.spelt), !i.odd }

// AddText adds a text that is no value of Ruby's.
func (i *Input) AddText(text string) {
	if len(i.spelt)+len(text) > largestInput {
		i.odd = true
		return
	}
	i.spelt = append(binary.AppendUvarint(i.spelt, uint64(len(text))), text...)
}

// Add adds a value.
func (i *Input) Add(in *Interpreter, v Value) {
	if i.odd = i.odd || len(i.spelt) > largestInput || !in.isPlain(v); i.odd {
		return
	}
	switch v := v.(type) {
	case nil:
		i.addKind('n', false)
	case value.Bool:
		i.addKind('t', bool(v))
	case value.Int:
		i.spelt = binary.AppendVarint(append(i.spelt, 'i'), int64(v))
	case value.Float:
		i.spelt = binary.AppendUvarint(append(i.spelt, 'f'), math.Float64bits(float64(v)))
	case value.Symbol:
		i.addKind('y', false)
		i.AddText(string(v))
	case *value.String:
		if v.Binary() {
			i.addKind('b', false)
		}
		i.addKind('s', v.Frozen())
		i.AddText(v.String())
	case *value.Array:
		i.addKind('a', v.Frozen())
		for _, item := range v.Items {
			i.Add(in, item)
		}
		i.addKind('e', false)
	case *value.Hash:
		i.addKind('h', v.Frozen())
		i.odd = v.Fallback != nil
		for _, entry := range v.Entries() {
			i.Add(in, entry.Key)
			i.Add(in, entry.Value)
		}
		i.addKind('e', false)
	default:
		i.odd = true
	}
}

// addKind adds a letter, which is a capital if marked.
func (i *Input) addKind(letter byte, marked bool) {
	if marked {
		letter -= 'a' - 'A'
	}
	i.spelt = append(i.spelt, letter)
}

// Given returns what the compile answers to a question, and makes the work under way depend on that as
// [Interpreter.Depend] does. An answer that is not plain data makes it unrepeatable.
func (in *Interpreter) Given(question func() Value) Value {
	if !in.Recording() {
		return question()
	}
	var answer Value
	var first Input
	in.Ask(func() { answer = question() })
	if first.Add(in, answer); first.odd {
		in.Unrepeatable()
	}
	in.Depend(func() bool {
		again := &in.keeper.answer
		v := question()
		again.Reset()
		again.Add(in, v)
		return !again.odd && string(again.spelt) == string(first.spelt)
	})
	return answer
}

// Copy is [value.Copy] for plain data of the compile's. While work is recorded, even the keys are new.
func (in *Interpreter) Copy(v Value) Value {
	if text, ok := v.(*value.String); ok && !text.Binary() {
		return in.NewString(text.String())
	}
	copied := value.Copy(v)
	if in.Recording() {
		renewKeys(copied, 0)
	}
	return copied
}

func renewKeys(v Value, depth int) {
	if depth > value.MaxDepth {
		return
	}
	switch v := v.(type) {
	case *value.Array:
		for _, item := range v.Items {
			renewKeys(item, depth+1)
		}
	case *value.Hash:
		renewed := value.NewHash(v.Len())
		for _, entry := range v.Entries() {
			if key, ok := entry.Key.(*value.String); ok {
				entry.Key = new(*key)
			}
			renewKeys(entry.Value, depth+1)
			renewed.Set(entry.Key, entry.Value)
		}
		v.Replace(renewed)
	}
}
