package cfn

import (
	"path"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/suggest"
	"github.com/purser-iac/purser/interpreter/function"
)

const stackType = "AWS::CloudFormation::Stack"

// A nestedStack is a resource whose template is a local file. Only its interface is read.
type nestedStack struct {
	name string
	// outputs is nil if a loop or a transform may add to them.
	outputs *table
	// open is set if not all the parameters that are passed can be told.
	open bool
}

// checkStack checks what a nested stack is passed against what its template declares.
func (e *evaluator) checkStack(r *resource) error {
	properties := r.body.Get("Properties")
	file := e.stackFile(properties.Get("TemplateURL"))
	if file == "" {
		return nil
	}
	child, err := newRoot(e.compile, file)
	if err != nil {
		return catalog.Locate(err, properties.Get("TemplateURL").Position)
	}
	declared, err := child.section(parametersSection)
	if err != nil {
		return err
	}
	outputs, err := child.section(outputsSection)
	if err != nil {
		return err
	}
	stack := &nestedStack{name: r.ID + " (" + path.Base(file) + ")"}
	if e.stacks[r.ID] = stack; isPlain(outputs.pairs) && outputs.get(transformKey) == nil {
		stack.outputs = outputs
	}
	passed := properties.Get("Parameters")
	stack.open = passed != nil && (passed.Kind == function.Call || passed.Get(transformKey) != nil)
	parameters, err := newSignature(declared, stack.open)
	if err != nil || stack.open {
		return err
	}
	if err := e.state.CheckParameters(parameters.Signature, stack, passedParameters(passed)); err != nil {
		failure := catalog.Locate(err, catalog.Position{})
		if len(failure.Notes) > 0 && failure.Notes[0].Position.File != file {
			return atFirstNote(err)
		}
		return failure
	}
	return nil
}

// stackFile returns the local file that a parsed TemplateURL names, or "".
func (e *evaluator) stackFile(url *snippet) string {
	resolved, _ := function.Resolve(url)
	folders := []string{path.Dir(e.absolute(e.options.Template))}
	if upload, ok := resolved.(*value.Unknown); ok && strings.HasPrefix(upload.Function, "Rain::S3") {
		resolved = upload.Argument
	} else if url != nil {
		folders = []string{path.Dir(url.Position.File), folders[0]}
	}
	name, _ := value.Text(resolved)
	if name == "" || isAddress(name) || strings.Contains(name, "{{resolve:") {
		return ""
	}
	for _, folder := range folders {
		if file, err := e.files.join(folder, name); err == nil && e.files.exists(file) {
			return file
		}
	}
	e.warn(catalog.Errorf(url.Position, "TemplateURL: there is no file %s, so the nested stack is not checked", name).
		WithCode("missing-file"))
	return ""
}

func passedParameters(passed *snippet) (given catalog.Parameters) {
	for i := 0; passed != nil && i < len(passed.Entries); i++ {
		p := &passed.Entries[i]
		if v, _ := function.Resolve(p.Value); v != (function.Absent{}) {
			given = append(given, catalog.Parameter{Name: p.Key, Value: v, Origin: catalog.Origin{Position: &p.Position}})
		}
	}
	return given
}

// checkOutput refuses to read an output that the stack lacks. The stack is nil for any other resource.
func (s *nestedStack) checkOutput(read function.Dependency) error {
	name, isOutput := strings.CutPrefix(read.Attribute, "Outputs.")
	if s == nil || s.outputs == nil || !isOutput || s.outputs.get(name) != nil {
		return nil
	}
	return catalog.Errorf(read.Position, "%s has no output '%s'", s.Name(), name).
		WithSuggestion(suggest.Nearest(name, s.outputs.keys())).WithCode("unknown-output")
}

// The rest makes a nested stack an [interpreter.Instance] whose parameters are checked by name alone.

func (s *nestedStack) Name() string                   { return "The nested stack " + s.name }
func (*nestedStack) Tolerates(string) bool            { return false }
func (*nestedStack) Default(int) (value.Value, error) { return nil, nil }
func (*nestedStack) Check(int, value.Value) error     { return nil }

func (*nestedStack) LookUp(int) (value.Value, *catalog.Position, bool, error) {
	return nil, nil, false, nil
}
