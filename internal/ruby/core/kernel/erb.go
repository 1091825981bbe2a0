package kernel

import (
	"net/url"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/ruby/erb"
	"github.com/purser-iac/purser/internal/rubytext"
)

// A template is the data of an ERB.
type template struct {
	code string
	file ruby.Value
}

func templateOf(c ruby.Call) *template { return ruby.Data[*template](c.Self) }

func erbMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "initialize", Min: 1, Max: 4, Keywords: "trim_mode eoutvar", Run: initializeTemplate},
		{Name: "src", Run: getter(func(c ruby.Call) ruby.Value { return value.NewString(templateOf(c).code) })},
		{Name: "filename", Run: getter(func(c ruby.Call) ruby.Value { return templateOf(c).file })},
		{Name: "filename=", Min: 1, Run: getter(func(c ruby.Call) ruby.Value {
			templateOf(c).file = c.Args[0]
			return c.Args[0]
		})},
		{Name: "result", Max: 1, Run: result},
		{Name: "result_with_hash", Min: 1, Run: resultWithHash},
	}
}

func initializeTemplate(c ruby.Call) (ruby.Value, error) {
	text, err := c.ToText(c.Args[0])
	mode, given := c.Keyword("trim_mode")
	if !given {
		mode = c.Arg(2)
	}
	trim, _ := value.Text(mode)
	switch mode {
	case value.Int(1):
		trim = ">"
	case value.Int(2):
		trim = "<>"
	}
	variable, given := c.Keyword("eoutvar")
	if !given {
		variable = c.Arg(3)
	}
	output, given := value.Text(variable)
	if !given {
		output = erb.Output
	}
	templateOf(c).code = erb.Translate(text, trim, output)
	return nil, err
}

func render(c ruby.Call, place *ruby.Binding) (ruby.Value, error) {
	file, named := value.Text(templateOf(c).file)
	if !named {
		file = "(erb)"
	}
	return place.Eval(templateOf(c).code, file, 1)
}

func result(c ruby.Call) (ruby.Value, error) {
	if c.Arg(0) == nil {
		return render(c, c.TopBinding())
	}
	place, err := asBinding(c, c.Args[0])
	if err != nil {
		return nil, err
	}
	return render(c, place)
}

func resultWithHash(c ruby.Call) (ruby.Value, error) {
	variables, err := c.ToHash(c.Args[0])
	if err != nil {
		return nil, err
	}
	place := c.TopBinding()
	for _, entry := range variables.Entries() {
		name, err := c.ToName(entry.Key)
		if err != nil {
			return nil, err
		}
		place.Declare(name, entry.Value)
	}
	return render(c, place)
}

func erbUtilFunctions() []ruby.Method {
	escaper := func(escape func(string) string) ruby.Func {
		return func(c ruby.Call) (ruby.Value, error) {
			text, err := c.ToS(c.Args[0])
			return value.NewString(escape(text)), err
		}
	}
	return []ruby.Method{
		{Name: "html_escape h", Min: 1, Run: escaper(rubytext.EscapeHTML)},
		{Name: "url_encode u", Min: 1, Run: escaper(func(text string) string {
			return strings.ReplaceAll(url.QueryEscape(text), "+", "%20")
		})},
	}
}
