package puppet

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/internal/versions"
)

func stringFunctions() []*Function {
	return []*Function{
		textEditor("camelcase", inCase(camelcase)),
		textEditor("capitalize", inCase(rubytext.Capitalize)),
		textEditor("chomp", inAnyEncoding(rubytext.Chomp)),
		textEditor("chop", chop),
		textEditor("lstrip", inAnyEncoding(rubytext.Lstrip)),
		textEditor("rstrip", inAnyEncoding(rubytext.Rstrip)),
		textEditor("strip", inAnyEncoding(rubytext.Strip)),
		deepTextEditor("downcase", inCase(rubytext.Downcase)),
		deepTextEditor("upcase", inCase(rubytext.Upcase)),
		{Name: "join", Signatures: []Signature{pure(join, required("arg", "Array"), optional("delimiter", "String"))}},
		{Name: "versioncmp", Signatures: []Signature{
			pure(versioncmp, required("a", "String"), required("b", "String"), optional("ignore_trailing_zeroes", "Boolean")),
		}},
		{Name: "shellquote", Legacy: true, Signatures: []Signature{pure(shellquote, repeated("words", "Any"))}},
		{Name: "sprintf", Legacy: true, Signatures: []Signature{
			pure(sprintf, required("format", "String"), repeated("values", "Any")),
		}},
	}
}

// A textEdit makes a new string from another.
type textEdit func(*value.String) *value.String

// encodedLike returns text as a string that is binary if model is. That shows in the catalog.
func encodedLike(model *value.String, text string) *value.String {
	if model.Binary() {
		return value.NewBinaryString(text)
	}
	return value.NewString(text)
}

func inAnyEncoding(edit func(string) string) textEdit {
	return func(s *value.String) *value.String { return encodedLike(s, edit(s.String())) }
}

// inCase is for an edit that changes case, which in a binary string only ASCII letters have.
func inCase(edit func(string) string) textEdit {
	return func(s *value.String) *value.String {
		text := s.String()
		if !s.Binary() || rubytext.IsASCII(text) {
			return encodedLike(s, edit(text))
		}
		// Bytes beyond ASCII are hidden from the edit as characters that have no case.
		const privateUse = 0xe000
		hidden := make([]rune, len(text))
		for i := range len(text) {
			if hidden[i] = rune(text[i]); hidden[i] >= utf8.RuneSelf {
				hidden[i] += privateUse
			}
		}
		var bytes []byte
		for _, r := range edit(string(hidden)) {
			bytes = append(bytes, byte(r))
		}
		return value.NewBinaryString(string(bytes))
	}
}

func chop(s *value.String) *value.String {
	if text := s.String(); s.Binary() && text != "" && text[len(text)-1] >= utf8.RuneSelf {
		return value.NewBinaryString(text[:len(text)-1])
	}
	return encodedLike(s, rubytext.Chop(s.String()))
}

func camelcase(text string) string {
	var out strings.Builder
	for word := range strings.SplitSeq(text, "_") {
		out.WriteString(rubytext.Capitalize(word))
	}
	return out.String()
}

// textEditor declares a function that edits a string, or each string of a list. Numbers pass unchanged.
func textEditor(name string, edit textEdit) *Function {
	one := func(v value.Value) value.Value {
		if s, ok := v.(*value.String); ok {
			return edit(s)
		}
		return v
	}
	scalar := func(args []value.Value) (value.Value, error) { return one(args[0]), nil }
	list := func(args []value.Value) (value.Value, error) {
		if t, ok := args[0].(types.Type); ok { // iterable by its signature, but Puppet fails on it
			return nil, fmt.Errorf("%s(): cannot map over the type %s: make an Array of it first", name, t)
		}
		items, err := iteratedItems(args[0])
		for i, item := range items {
			items[i] = one(item)
		}
		return value.NewArray(items...), err
	}
	return &Function{Name: name, Signatures: []Signature{
		pure(scalar, required("arg", "Numeric")),
		pure(scalar, required("arg", "String")),
		pure(list, required("arg", "Iterable[Variant[String, Numeric]]")),
	}}
}

// deepTextEditor declares a function that edits every string in a value, the keys of hashes too.
func deepTextEditor(name string, edit textEdit) *Function {
	run := func(args []value.Value) (value.Value, error) {
		value.Bound(args[0])
		edited, err := editDeeply(args[0], edit, 0)
		if err != nil {
			return nil, fmt.Errorf("'%s' parameter 'arg' %w", name, err)
		}
		return edited, nil
	}
	return &Function{Name: name, Signatures: []Signature{pure(run, required("arg", "Variant[Numeric, String, Array, Hash]"))}}
}

var errNestedTooDeeply = errors.New("is nested too deeply")

func editDeeply(v value.Value, edit textEdit, depth int) (_ value.Value, err error) {
	if depth > value.MaxDepth {
		return nil, errNestedTooDeeply
	}
	switch v := v.(type) {
	case *value.String:
		return edit(v), nil
	case value.Int, value.Float, *value.BigInt:
		return v, nil
	case *value.Array:
		items := make([]value.Value, v.Len())
		for i, item := range v.Items {
			if items[i], err = editDeeply(item, edit, depth+1); err != nil {
				return nil, err
			}
		}
		return value.NewArray(items...), nil
	case *value.Hash:
		edited := value.NewHash(v.Len())
		for _, entry := range v.Entries() {
			if entry.Key, err = editDeeply(entry.Key, edit, depth+1); err != nil {
				return nil, err
			}
			if entry.Value, err = editDeeply(entry.Value, edit, depth+1); err != nil {
				return nil, err
			}
			edited.Set(entry.Key, entry.Value)
		}
		return edited, nil
	}
	return nil, fmt.Errorf("expects only String, Numeric, Array and Hash values inside, got %s", types.Label(v))
}

func join(args []value.Value) (value.Value, error) {
	var j joiner
	if len(args) > 1 {
		j.delimiter = args[1].(*value.String)
	}
	value.Bound(args[0])
	if err := j.addAll(args[0].(*value.Array), 0); err != nil {
		return nil, fmt.Errorf("'join' parameter 'arg' %w", err)
	}
	return j.result(), nil
}

// A joiner puts values together as Ruby's join does, down to the encoding: that of the first piece that is not
// ASCII, or else that of the first piece.
type joiner struct {
	delimiter                *value.String
	text                     strings.Builder
	started, binary, decided bool
}

func (j *joiner) addAll(array *value.Array, depth int) error {
	if depth > value.MaxDepth {
		return errNestedTooDeeply
	}
	for i, item := range array.Items {
		if i > 0 && j.delimiter != nil {
			j.add(j.delimiter.String(), j.delimiter.Binary())
		}
		switch item := item.(type) {
		case *value.Array:
			if err := j.addAll(item, depth+1); err != nil {
				return err
			}
		case *value.String:
			j.add(item.String(), item.Binary())
		default:
			j.add(rubytext.ToS(item), false)
		}
		if j.text.Len() > rubytext.MaxLength {
			return errors.New("makes too long a string")
		}
	}
	return nil
}

func (j *joiner) add(text string, binary bool) {
	switch {
	case !j.started:
		j.started, j.binary = true, binary
	case binary != j.binary && !j.decided && !rubytext.IsASCII(text):
		if j.decided = true; rubytext.IsASCII(j.text.String()) {
			j.binary = binary
		}
	}
	j.text.WriteString(text)
}

func (j *joiner) result() *value.String {
	joined := value.NewString(j.text.String())
	joined.SetBinary(j.binary)
	return joined
}

func versioncmp(args []value.Value) (value.Value, error) {
	a, b := stringArg(args, 0), stringArg(args, 1)
	if value.Truthy(optionalArg(args, 2)) {
		if strings.Trim(a, "-") == "" || strings.Trim(b, "-") == "" {
			return nil, errors.New("versioncmp(): cannot ignore the trailing zeroes of an empty version")
		}
		a, b = versions.TrimZeros(a), versions.TrimZeros(b)
	}
	return value.Int(versions.Compare(a, b)), nil
}

const (
	shellSafe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789@%_+=:,./-"
	// shellActive are the characters that keep their meaning between double quotes.
	shellActive = "!\"`$\\"
)

func shellquote(args []value.Value) (value.Value, error) {
	var j joiner
	for i, arg := range value.Flatten(args...) {
		word, ok := arg.(*value.String)
		if !ok {
			return nil, fmt.Errorf("shellquote(): expects String words, got %s", value.TypeName(arg))
		}
		if i > 0 {
			j.add(" ", false)
		}
		switch text := word.String(); {
		case text != "" && strings.Trim(text, shellSafe) == "":
			j.add(text, word.Binary())
		case !strings.ContainsAny(text, shellActive):
			j.add(`"`+text+`"`, word.Binary() && !rubytext.IsASCII(text))
		case !strings.Contains(text, "'"):
			j.add("'"+text+"'", word.Binary() && !rubytext.IsASCII(text))
		default:
			// Puppet builds this form from bytes, so beyond ASCII it is binary.
			j.add(`"`+backslashed(text, shellActive)+`"`, !rubytext.IsASCII(text))
		}
	}
	return j.result(), nil
}

func backslashed(text, special string) string {
	var out strings.Builder
	for i := range len(text) {
		if strings.IndexByte(special, text[i]) >= 0 {
			out.WriteByte('\\')
		}
		out.WriteByte(text[i])
	}
	return out.String()
}

// stringKeys lets a format name the entries of a Puppet hash, whose keys are not symbols.
type stringKeys struct{ rubytext.Plain }

func (stringKeys) Lookup(hash *value.Hash, name string) (value.Value, bool, error) {
	v, found := hash.GetString(name)
	if !found {
		v, found = hash.Get(value.Symbol(name))
	}
	return v, found, nil
}

func sprintf(args []value.Value) (value.Value, error) {
	format := args[0].(*value.String)
	text, err := rubytext.SprintfWith(stringKeys{}, format.String(), args[1:])
	if err != nil {
		return nil, fmt.Errorf("sprintf(): %w", err)
	}
	result := encodedLike(format, text)
	for _, arg := range args[1:] {
		if s, ok := arg.(*value.String); ok && s.Binary() && !rubytext.IsASCII(s.String()) && strings.Contains(text, s.String()) {
			result.SetBinary(true)
		}
	}
	return result, nil
}

// characterCount returns the length of the first size bytes of s, in characters.
func characterCount(s *value.String, size int) value.Int {
	if s.Binary() {
		return value.Int(size)
	}
	return value.Int(utf8.RuneCountInString(s.String()[:size]))
}
