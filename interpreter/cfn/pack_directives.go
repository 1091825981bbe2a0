package cfn

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/subtext"
	"github.com/purser-iac/purser/internal/suggest"
	"github.com/purser-iac/purser/internal/textfile"
	"github.com/purser-iac/purser/interpreter/function"
)

// failing returns an error of a call, at the call.
func failing(call pair, format string, args ...any) *catalog.Error {
	return catalog.Errorf(call.Position, "%s: "+format, append([]any{call.Key}, args...)...)
}

// operands returns the arguments of a call that is packaged, if they are a list.
func operands(call *snippet) []*snippet { return call.Entries[0].Value.Items }

func (in *instance) join(s *snippet) (*snippet, error) {
	s, err := withArguments(s, in.rewrite)
	if err != nil || len(operands(s)) != 2 || !isList(operands(s)[1]) {
		return s, err
	}
	delimiter, foldable := textOf(operands(s)[0])
	items := operands(s)[1].Items
	texts := make([]string, len(items))
	for i := 0; foldable && i < len(items); i++ {
		texts[i], foldable = textOf(items[i])
	}
	if !foldable {
		return s, nil
	}
	if err := in.spend(len(delimiter)*len(texts), s.Position); err != nil {
		return nil, err
	}
	return newText(strings.Join(texts, delimiter), s.Position), nil
}

func (in *instance) selectItem(s *snippet) (*snippet, error) {
	s, err := withArguments(s, in.rewrite)
	if err != nil || len(operands(s)) != 2 {
		return s, err
	}
	at, index, list := s.Entries[0].Position, operands(s)[0], operands(s)[1]
	if in.givesList(index) || isCall(index) && list.Kind == function.Scalar {
		index, list = list, index
		s = newCall("Fn::Select", newList(at, index, list), at)
	}
	text, _ := textOf(index)
	if i, err := strconv.Atoi(text); err == nil && i >= 0 && i < len(list.Items) && isKnown(list) {
		return list.Items[i], nil
	}
	return s, nil
}

// givesList reports whether a packaged snippet is sure to be a list.
func (p *packager) givesList(s *snippet) bool {
	if name, ok := refOf(s); ok {
		declared := p.rootParameter(name)
		return declared != nil && typeOf(declared.Value).stored().isList() || name == notificationARNs
	}
	name, _ := callOf(s)
	return isList(s) || name == "Fn::Split" || name == "Fn::GetAZs" || name == "Fn::Cidr"
}

// rootParameter returns the declaration of one of the root's parameters, or nil.
func (p *packager) rootParameter(name string) *pair {
	declared, err := p.root.section(parametersSection)
	if err != nil {
		return nil
	}
	return declared.get(name)
}

func (in *instance) invoke(call pair) (*snippet, error) {
	if len(call.Value.Items) != 3 {
		return nil, failing(call, "takes [ENTRY, PROPERTIES, OUTPUT]")
	}
	name, err := in.text(call.Value.Items[0], "The entry of Fn::Invoke")
	if err != nil {
		return nil, err
	}
	output, err := in.text(call.Value.Items[2], "The output of Fn::Invoke")
	if err != nil {
		return nil, err
	}
	original, err := in.invokedEntry(name, call)
	if err != nil {
		return nil, err
	}
	twin := original.caller.newInstance(original.name, original.entry, call.Position)
	properties := pair{Key: "The properties of Fn::Invoke", Position: call.Position, Value: call.Value.Items[1]}
	if twin.replaced, err = in.arguments(properties, name); err != nil {
		return nil, err
	}
	in.invoked = append(in.invoked, twin)
	return twin.output(output, call.Position)
}

func (in *instance) invokedEntry(name string, call pair) (*instance, error) {
	var known []string
	for level := in; level != nil; level = level.caller {
		switch selected, err := level.selectInstances(name, call.Position); {
		case err != nil:
			return nil, err
		case selected != nil && selected.whole:
			return nil, failing(call, "%s is a loop: name one copy, such as %[2]s[0]", name)
		case selected != nil:
			return selected.instances[0], nil
		}
	}
	for _, e := range in.layout.entries {
		known = append(known, e.Key)
	}
	return nil, failing(call, "there is no entry '%s'", name).WithSuggestion(suggest.Nearest(name, known))
}

// fileOf returns the file that a call names.
func (in *instance) fileOf(call pair) (string, error) {
	name, err := in.text(call.Value, "The path of "+call.Key)
	if err != nil {
		return "", err
	}
	file, found, err := in.seek(name, call.Position)
	if err == nil && !found {
		err = failing(call, "there is no file %s beside this one or an enclosing template", name).WithCode("missing-file")
	}
	return file, err
}

func (in *instance) insertFile(call pair) (*snippet, error) {
	file, err := in.fileOf(call)
	if err != nil {
		return nil, err
	}
	text, err := in.files.read(file)
	switch {
	case err != nil:
		return nil, failing(call, "%w", err)
	case !utf8.ValidString(text):
		return nil, failing(call, "%s is not UTF-8 text", in.fromRoot(file))
	}
	if text = textfile.Decode(text); call.Key == "Rain::Embed" {
		text = strings.TrimSpace(text)
	}
	return newText(text, call.Position), in.spend(len(text), call.Position)
}

// include hands the content of a file to then, which runs while the file counts as open.
func (in *instance) include(call pair, then rewriter) (result *snippet, err error) {
	file, err := in.fileOf(call)
	if err != nil {
		return nil, err
	}
	content, err := in.files.document(file)
	if err != nil {
		if catalog.Locate(err, catalog.Position{}).Position.IsZero() {
			err = failing(call, "%w", err)
		}
		return nil, err
	}
	err = in.follow(step{in: in, kind: "Rain::Include of", name: in.fromRoot(file)}, call.Position, func() (err error) {
		if err = in.spend(snippetCost, call.Position); err == nil {
			result, err = then(content)
		}
		return err
	})
	return result, err
}

func (in *instance) variable(call pair) (*snippet, error) {
	name, err := in.text(call.Value, "The name of Rain::Env")
	if err != nil {
		return nil, err
	}
	text, set := in.options.LookupEnv(name)
	if !set {
		return nil, failing(call, "the environment variable %s is not set", name)
	}
	return newText(text, call.Position), nil
}

// upload leaves the call for rain, with its path spelt from where the packaged template is.
func (in *instance) upload(s *snippet) (*snippet, error) {
	s, err := mapParts(s, in.rewrite)
	if err != nil {
		return nil, err
	}
	call := s.Entries[0]
	written := call.Value
	if isMap(written) {
		written = written.Get("Path")
	}
	name, ok := textOf(written)
	in.warn(failing(call, "purser uploads nothing and runs nothing, so the call stays in the template").WithCode("upload"))
	if !ok || isAddress(name) {
		return s, nil
	}
	file, _, err := in.seek(name, call.Position)
	if err != nil {
		return nil, err
	}
	argument := newText(in.fromRoot(file), written.Position)
	if isMap(call.Value) {
		argument = withKey(call.Value, pair{Key: "Path", Value: argument})
	}
	return newCall(call.Key, argument, call.Position), nil
}

func (in *instance) constantCall(call pair, then rewriter) (*snippet, error) {
	name, err := in.text(call.Value, "The name of Rain::Constant")
	if err != nil {
		return nil, err
	}
	return in.constant(name, call.Position, then)
}

// constant pastes a constant and hands it to then, which runs while the constant counts as open.
func (in *instance) constant(name string, at catalog.Position, then rewriter) (result *snippet, err error) {
	_, found, err := in.lookUp(constantsSection, name)
	if err != nil {
		return nil, err
	}
	if found == nil {
		var known []string
		for level := in; level != nil; level = level.caller {
			known = slices.Concat(known, level.sections[constantsSection].keys())
		}
		return nil, catalog.Errorf(at, "There is no constant '%s'", name).
			WithSuggestion(suggest.Nearest(name, known)).WithCode("unknown-constant")
	}
	err = in.follow(step{in: in, kind: "constant", name: name}, at, func() (err error) {
		if result, err = in.pasteInto(found.Value); err == nil {
			result, err = then(result)
		}
		return err
	})
	return result, err
}

// constantName returns X for the variables Const::X and Rain::X.
func constantName(variable string) (string, bool) {
	if name, ok := strings.CutPrefix(variable, "Const::"); ok {
		return name, true
	}
	return strings.CutPrefix(variable, "Rain::")
}

// pasteInto replaces the constants in the strings of a constant. A string in which one is a call becomes a Fn::Sub.
func (in *instance) pasteInto(s *snippet) (*snippet, error) {
	text, isText := s.Text()
	if err := in.spend(snippetCost+len(text), s.Position); err != nil {
		return nil, err
	}
	if name, argument := callOf(s); name == "Fn::Sub" { // it pastes into its own string
		if len(argument.Items) != 2 {
			return s, nil
		}
		variables, err := in.pasteInto(argument.Items[1])
		return newCall(name, newList(argument.Position, argument.Items[0], variables), s.Entries[0].Position), err
	}
	if !isText {
		return mapParts(s, in.pasteInto)
	}
	var out strings.Builder
	for part := range subtext.Parts(text) {
		name, isConstant := constantName(part.Variable)
		if !isConstant {
			out.WriteString(part.Written)
			continue
		}
		packaged, err := in.constant(name, s.Position, in.rewrite)
		if err != nil {
			return nil, err
		}
		inner, ok := textOf(packaged)
		if !ok {
			return newCall("Fn::Sub", s, s.Position), nil
		}
		out.WriteString(inner)
	}
	return newText(out.String(), s.Position), nil
}
