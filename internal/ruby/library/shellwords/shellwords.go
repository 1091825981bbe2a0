// Package shellwords has Ruby's Shellwords, which splits and quotes words as a Bourne shell does.
package shellwords

import (
	"strings"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

// Library declares the module and what it adds to String and Array.
func Library() ruby.Library {
	return ruby.Library{Features: []string{"shellwords"}, NeedsRequire: true, Classes: []ruby.Definition{
		{
			Name: "Shellwords", Module: true,
			Functions:    func() []ruby.Method { return functions("shellsplit shellwords", "shellescape", "shelljoin") },
			ClassMethods: func() []ruby.Method { return functions("split", "escape", "join") },
		},
		{Name: "String", Methods: func() []ruby.Method {
			return []ruby.Method{{Name: "shellsplit", Run: onSelf(split)}, {Name: "shellescape", Run: onSelf(escape)}}
		}},
		{Name: "Array", Methods: func() []ruby.Method { return []ruby.Method{{Name: "shelljoin", Run: onSelf(join)}} }},
	}}
}

func functions(splitName, escapeName, joinName string) []ruby.Method {
	return []ruby.Method{
		{Name: splitName, Min: 1, Run: split},
		{Name: escapeName, Min: 1, Run: escape},
		{Name: joinName, Min: 1, Run: join},
	}
}

func onSelf(run ruby.Func) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		c.Args = []ruby.Value{c.Self}
		return run(c)
	}
}

func escape(c ruby.Call) (ruby.Value, error) {
	word, err := c.ToS(c.Args[0])
	return value.NewString(quote(word)), err
}

func quote(word string) string {
	if word == "" {
		return "''"
	}
	var quoted strings.Builder
	for word != "" {
		r, size := utf8.DecodeRuneInString(word)
		switch {
		case r == '\n': // a backslash before it would join the lines
			quoted.WriteString("'\n'")
		case 'a' <= r|0x20 && r|0x20 <= 'z' || strings.ContainsRune("0123456789_-.,:+/@", r):
			quoted.WriteRune(r)
		default:
			quoted.WriteString(`\` + word[:size])
		}
		word = word[size:]
	}
	return quoted.String()
}

func join(c ruby.Call) (ruby.Value, error) {
	words, err := c.SendBlock(c.Args[0], "map", c.NewProc(1, func(word ruby.Call) (ruby.Value, error) {
		word.Args = []ruby.Value{word.Arg(0)}
		return escape(word)
	}))
	if err != nil {
		return nil, err
	}
	return c.Send(words, "join", value.NewString(" "))
}

func split(c ruby.Call) (ruby.Value, error) {
	line, ok := value.Text(c.Args[0])
	if !ok {
		return c.Send(c.Args[0], "scan")
	}
	words := value.NewArray()
	for rest := line; ; {
		if rest = strings.TrimLeft(rest, rubytext.Whitespace); rest == "" {
			return words, nil
		}
		var word string
		if word, rest, ok = readWord(rest); !ok {
			return nil, c.Raise("ArgumentError", "Unmatched quote: %s", rubytext.InspectString(line))
		}
		// Ruby collects a word in a binary string, which only text beyond ASCII turns into UTF-8.
		field := value.NewString(word)
		field.SetBinary(c.Args[0].(*value.String).Binary() || utf8.RuneCountInString(word) == len(word))
		words.Append(field)
	}
}

func readWord(text string) (word, rest string, closed bool) {
	var read strings.Builder
	var open byte // the quote that is open
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case open == 0 && strings.IndexByte(rubytext.Whitespace, c) >= 0:
			return read.String(), text[i:], true
		case open == 0 && (c == '"' || c == '\''):
			open = c
		case open != 0 && c == open:
			open = 0
		case c == '\\' && open != '\'' && i+1 < len(text):
			if i++; open == 0 && text[i] == '\n' || open == '"' && strings.IndexByte("$`\"\\\n", text[i]) < 0 {
				read.WriteByte(c)
			}
			read.WriteByte(text[i])
		default:
			read.WriteByte(c)
		}
	}
	return read.String(), "", open == 0
}
