package puppet

import (
	"errors"
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
	builtin "github.com/purser-iac/purser/natives/puppet"
)

// A Mock answers calls of a function in its place, wherever they come from. The function need not exist.
type Mock struct {
	Function string
	// Arguments are those that a call must start with. Of a function's mocks, the first that fits answers.
	Arguments []value.Value
	// Value is the answer. Load freezes it.
	Value value.Value
	// Real hands the call to the function itself instead.
	Real bool
}

// errNoMock is the cause of the error for a call that no mock of its function fits.
var errNoMock = errors.New("no mock fits the arguments")

// A mockedFunction is the mocks of one name.
type mockedFunction []Mock

func mockedFunctions(mocks []Mock) map[string]mockedFunction {
	if len(mocks) == 0 {
		return nil
	}
	functions := map[string]mockedFunction{}
	for _, mock := range mocks {
		value.Freeze(mock.Value)
		mock.Function = plainName(mock.Function)
		functions[mock.Function] = append(functions[mock.Function], mock)
	}
	return functions
}

func (m mockedFunction) call(caller *frame, args []value.Value, block builtin.Lambda) (value.Value, error) {
	name, c := m[0].Function, caller.c
	chosen := slices.IndexFunc(m, func(mock Mock) bool {
		return len(args) >= len(mock.Arguments) && slices.EqualFunc(args[:len(mock.Arguments)], mock.Arguments, fitsMock)
	})
	switch {
	case chosen < 0:
		return nil, errorAt(nil, "The function '%s' is mocked, and %w %s",
			name, errNoMock, types.Literal(value.NewArray(args...))).WithCode("mock")
	case !m[chosen].Real:
		if c.state.Logs(catalog.LevelInfo) {
			c.state.LogOnce(catalog.Message{Level: catalog.LevelInfo, Code: "mock", Text: "The function '" + name + "' is mocked"})
		}
		if secret, ok := m[chosen].Value.(*value.Sensitive); ok {
			return &value.Sensitive{Value: value.Copy(secret.Value)}, nil
		}
		return value.Copy(m[chosen].Value), nil
	}
	own, err := c.findOwnFunction(name, caller.Position().File)
	if own == nil && err == nil {
		err = c.unknownFunction(name)
	}
	if err != nil {
		return nil, err
	}
	return own.call(caller, args, block)
}

// fitsMock looks inside a secret, and knows a data type by its text, since a mock's arguments are plain data.
func fitsMock(given, wanted value.Value) bool {
	switch v := given.(type) {
	case *value.Sensitive:
		given = v.Value
	case types.Type:
		given = value.NewString(v.String())
	}
	return value.Same(given, wanted)
}

func (mockedFunction) signatures(*compiler) ([]*types.Signature, error) { return nil, nil }

func (h rubyHost) IsMocked(function string) bool { return h.c.env.mocks[function] != nil }
