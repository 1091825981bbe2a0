package puppet

import (
	"fmt"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/callsite"
	"github.com/purser-iac/purser/internal/puppet/types"
)

func annotateFunction() *Function {
	const attributes = "Hash[Pcore::MemberName, Any]"
	kind, subject := required("type", "Type[Annotation]"), required("value", "Any")
	several := required("annotations", "Hash[Type[Annotation], "+attributes+"]")
	return &Function{Name: "annotate", Signatures: []Signature{
		{Params: []Param{kind, subject}, Block: Block{Type: "Callable[0, 0]", Optional: true}, Run: readAnnotation},
		{Params: []Param{kind, subject, required("annotation_hash", "Variant[Enum[clear], "+attributes+"]")}, Run: setAnnotation},
		{Params: []Param{required("type", "Type[Pcore]"), subject, several}, Run: addAnnotations},
	}}
}

// identity is a hash key that is the same only for the very same value.
type identity struct{ of value.Value }

func (identity) TypeName() string { return "Object" }

// annotationsOf returns the annotations that this compile has given to subject, by their types.
func annotationsOf(c Context, subject value.Value) (*value.Hash, error) {
	switch subject.(type) {
	case nil, value.Bool, value.Int, value.Float, value.Symbol:
		return nil, fmt.Errorf("%s cannot be annotated", types.Label(subject))
	}
	memory := callsite.Of(c).Memory("annotate")
	if known, ok := memory.Get(identity{subject}); ok {
		return known.(*value.Hash), nil
	}
	annotations := value.NewHash(1)
	memory.Set(identity{subject}, annotations)
	return annotations, nil
}

// annotation returns the annotation of a kind that subject has. If it has none, it gets one from what supply gives.
func annotation(c Context, kind types.Type, subject value.Value, supply func() (value.Value, error)) (value.Value, error) {
	annotations, err := annotationsOf(c, subject)
	if err != nil {
		return nil, err
	}
	if known, ok := annotations.Get(kind); ok {
		return known, nil
	}
	var attributes value.Value
	if declared, ok := types.Annotation(subject, kind); ok {
		attributes = declared
	} else if attributes, err = supply(); attributes == nil || err != nil {
		return nil, err
	}
	created, err := types.New(c, kind, []value.Value{attributes})
	if err == nil {
		annotations.Set(kind, created)
	}
	return created, err
}

func readAnnotation(c Context, args []value.Value, block Lambda) (value.Value, error) {
	return annotation(c, dataTypeArg(args[0]), args[1], func() (value.Value, error) {
		if block == nil {
			return nil, nil
		}
		return block.Call()
	})
}

func setAnnotation(c Context, args []value.Value, _ Lambda) (value.Value, error) {
	kind, subject := dataTypeArg(args[0]), args[1]
	if _, declared := types.Annotation(subject, kind); declared {
		return nil, fmt.Errorf("attempt to clear or redefine %s annotation declared on %s",
			types.Name(kind), types.Name(dataTypeArg(subject)))
	}
	annotations, err := annotationsOf(c, subject)
	if err != nil {
		return nil, err
	}
	old, _ := annotations.Delete(kind)
	if _, clearing := args[2].(*value.String); clearing {
		return old, nil
	}
	return annotation(c, kind, subject, func() (value.Value, error) { return args[2], nil })
}

func addAnnotations(c Context, args []value.Value, _ Lambda) (value.Value, error) {
	for _, entry := range args[2].(*value.Hash).Entries() {
		supply := func() (value.Value, error) { return entry.Value, nil }
		if _, err := annotation(c, dataTypeArg(entry.Key), args[1], supply); err != nil {
			return nil, err
		}
	}
	return args[1], nil
}
