package puppet

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/syntax"
)

// heredoc checks the syntax of interpolated text. That of a literal was checked when it was parsed.
func (f *frame) heredoc(e *syntax.Heredoc) (value.Value, error) {
	v, err := f.eval(e.Text)
	if _, literal := e.Text.(*syntax.Literal); err != nil || literal || e.Syntax == "" {
		return v, err
	}
	text, _ := value.Text(v)
	return v, placed(syntax.CheckText(e.Syntax, text, syntax.Options{Compat: f.Compat()}), e.Text.Pos())
}
