package puppet

import (
	"errors"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/flow"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/rubytext"
)

// controlFunctions log, fail, and leave a block.
func controlFunctions() []*Function {
	anyValues := []Param{repeated("values", "Any")}
	return []*Function{
		logger("debug", catalog.LevelDebug), logger("info", catalog.LevelInfo), logger("notice", catalog.LevelNotice),
		logger("warning", catalog.LevelWarning), logger("err", catalog.LevelError), logger("alert", catalog.LevelError),
		logger("crit", catalog.LevelError), logger("emerg", catalog.LevelError),
		jumper(flow.Break), jumper(flow.Next, optional("value", "Any")), jumper(flow.Return, optional("value", "Any")),
		{Name: "fail", Legacy: true, Signatures: []Signature{{
			Params: anyValues,
			Run: func(c Context, args []value.Value, _ Lambda) (value.Value, error) {
				return nil, catalog.Errorf(c.Position(), "%s", joinWith(args, rubytext.ToS)).WithCode("fail")
			},
		}}},
		{Name: "import", Signatures: []Signature{{
			Params: anyValues,
			Run: func(Context, []value.Value, Lambda) (value.Value, error) {
				return nil, errors.New("Use of 'import' has been discontinued in favor of a manifest directory")
			},
		}}},
	}
}

func logger(name string, level catalog.Level) *Function {
	return &Function{Name: name, Signatures: []Signature{{
		Params: []Param{repeated("values", "Any")},
		Run: func(c Context, args []value.Value, _ Lambda) (value.Value, error) {
			c.Log(level, joinWith(args, types.Interpolate))
			return nil, nil
		},
	}}}
}

func joinWith(values []value.Value, text func(value.Value) string) string {
	if len(values) > 1 {
		value.Bound(value.NewArray(values...))
	}
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = text(v)
	}
	return strings.Join(texts, " ")
}

func jumper(kind flow.JumpKind, params ...Param) *Function {
	return &Function{Name: string(kind), Signatures: []Signature{{
		Params: params,
		Run: func(c Context, args []value.Value, _ Lambda) (value.Value, error) {
			jump := &flow.Jump{Kind: kind, Position: c.Position()}
			if len(args) > 0 {
				jump.Value = args[0]
			}
			return nil, jump
		},
	}}}
}
