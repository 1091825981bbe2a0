package query

import (
	"fmt"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppetdb/jsonb"
	"github.com/purser-iac/purser/internal/regex"
)

// A pattern is a regular expression of PostgreSQL.
type pattern struct{ compiled *regex.Regexp }

func newPattern(source string) (pattern, error) {
	compiled, err := regex.Compile("(?m)"+inRubysDialect(source), 0)
	if err != nil {
		return pattern{}, fmt.Errorf("cannot use the regular expression '%s': %w", source, err)
	}
	return pattern{compiled}, nil
}

// inRubysDialect rewrites the anchors and escapes that mean something else in Ruby.
func inRubysDialect(source string) string {
	var out strings.Builder
	inClass := false
	for i := 0; i < len(source); i++ {
		piece, rest := source[i:i+1], source[i+1:]
		switch {
		case piece == `\` && rest != "":
			piece = source[i : i+2]
			i++
		case inClass && piece == "[" && strings.HasPrefix(rest, ":") && strings.Contains(rest, ":]"):
			piece = source[i : i+strings.Index(rest, ":]")+3]
			i += len(piece) - 1
		case inClass && (piece == "[" || piece == "&"):
			piece = `\` + piece
		case piece == "[":
			for _, leading := range []string{"^", "]"} {
				if strings.HasPrefix(source[i+1:], leading) {
					piece, i = piece+strings.ReplaceAll(leading, "]", `\]`), i+1
				}
			}
			inClass = true
		case piece == "]":
			inClass = false
		}
		out.WriteString(rubysPiece(piece, inClass))
	}
	return out.String()
}

func rubysPiece(piece string, inClass bool) string {
	switch {
	case piece == `\b`:
		return `\x08`
	case piece == `\B`:
		return `\\`
	case inClass:
	case piece == "^":
		return `\A`
	case piece == "$" || piece == `\Z`:
		return `\z`
	case piece == `\y`:
		return `\b`
	case piece == `\Y`:
		return `\B`
	case piece == `\m`:
		return `\b(?=\w)`
	case piece == `\M`:
		return `\b(?!\w)`
	}
	return piece
}

// matches searches the text of a value. JSON's null has none.
func (p pattern) matches(v value.Value) (truth, error) {
	if v == nil {
		return unknown, nil
	}
	found, err := p.compiled.Matches(jsonb.Text(v))
	return truthOf(found), err
}
