package puppet

import (
	"context"
	"fmt"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hiera"
	"github.com/purser-iac/purser/internal/puppet/types"
)

// A Question is what `puppet lookup` asks of Hiera.
type Question struct {
	// Keys are tried in order, until one is found.
	Keys []string
	// Merge is nil to leave it to lookup_options, the name of a strategy, or a hash of its options.
	Merge value.Value
	// Type, unless it is empty, is a data type that the value must have.
	Type string
	// Default, unless it is nil, serves if no key is found.
	Default value.Value
	// Compile runs the node's code first, so that the variables which it sets can be interpolated.
	Compile bool
}

// An Answer is what Hiera says. It holds decrypted secrets in the clear.
type Answer struct {
	// Value is plain data or a *value.Sensitive, and counts only if Found. The default counts as found.
	Value value.Value
	Found bool
	// Searches has one for each key that was tried. Only the last may have found it.
	Searches []Search
	Log      []catalog.Message
	Secrets  catalog.Secrets
}

// A Search is that for one key.
type Search struct {
	Key   string
	Found bool
	// Merge and ConvertTo are those of the key's lookup_options, or nil. OptionsAt is where these stand.
	Merge, ConvertTo value.Value
	OptionsAt        catalog.Position
	// Attempts are those for the key, and OptionAttempts those for lookup_options.
	Attempts, OptionAttempts []Attempt
}

// An Attempt is a look at one place of a hierarchy.
type Attempt struct {
	// Key is another than that of the search if a value interpolates it. Depth is then above 0, and the attempt comes
	// before the one that found that value.
	Key   string
	Depth int
	// Config is a hiera.yaml, and Level the name of one of its entries.
	Config, Level string
	// Location is a path, a URI or empty. Missing says that there is no file at the path.
	Location string
	Missing  bool
	// Value and Position count only if Found.
	Found    bool
	Value    value.Value
	Position catalog.Position
}

// Lookup asks Hiera at the top scope of a node. After an error it still returns the answer as far as it got.
// A key that is not found is no error.
func (e *Environment) Lookup(ctx context.Context, node Node, question Question) (*Answer, error) {
	var answer *Answer
	result, err := e.attempt(ctx, node, func(c *compiler) (*catalog.Catalog, error) {
		answer = &Answer{}
		phases := []func() error{c.seed}
		if question.Compile {
			phases = c.phases()
		}
		return c.state.Run(func() error {
			return c.run(append(phases, func() error { return c.top.answer(question, answer) }))
		})
	})
	answer.Log, answer.Secrets = result.Log, result.Secrets
	return answer, err
}

func (f *frame) answer(question Question, answer *Answer) (err error) {
	wanted, err := f.c.optionalType(question.Type)
	if err != nil {
		return fmt.Errorf("'%s' is no data type: %s", question.Type, catalog.Locate(err, catalog.Position{}).Text)
	}
	subject, v := "Default value", question.Default
	answer.Found = v != nil
	for _, key := range question.Keys {
		search := Search{Key: key}
		found, err := f.search(&search, question.Merge)
		if answer.Searches = append(answer.Searches, search); err != nil {
			return err
		}
		if search.Found {
			subject, v, answer.Found = "Found value", found, true
			break
		}
	}
	if answer.Found && wanted != nil {
		if err := types.Assert(subject, wanted, v); err != nil {
			return err
		}
	}
	answer.Value, err = types.ToData(v)
	return err
}

func (f *frame) search(search *Search, merge value.Value) (value.Value, error) {
	data := f.c.openHiera()
	options, err := data.OptionsOf(hieraHost{f}, search.Key)
	if err != nil {
		return nil, err
	}
	search.Merge, search.ConvertTo, search.OptionsAt = options.Merge, options.ConvertTo, options.Position
	for _, step := range options.Steps {
		search.OptionAttempts = append(search.OptionAttempts, attemptOf(step))
	}
	data.Explain = func(step hiera.Step) {
		if step.Key != "lookup_options" {
			search.Attempts = append(search.Attempts, attemptOf(step))
		}
	}
	result, err := f.askHiera(hieraHost{f}, hiera.Request{Key: search.Key, Merge: merge})
	search.Found = result.Found
	return result.Value, err
}

func attemptOf(step hiera.Step) Attempt {
	return Attempt{
		Key: step.Key, Depth: step.Depth, Config: step.Config, Level: step.Level, Location: step.Location, Missing: step.Missing,
		Found: step.Result.Found, Value: step.Result.Value, Position: placeOf(step.Result.Position),
	}
}
