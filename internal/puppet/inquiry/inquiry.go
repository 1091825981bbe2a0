// Package inquiry puts a question to Hiera, as `puppet lookup` does. Hiera needs a node's variables and functions, so
// the question travels in the context of a compile, which answers it and makes no catalog.
package inquiry

import (
	"context"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
)

// An Inquiry is a question with the place for its answer.
type Inquiry struct {
	Question Question
	Answer   Answer
}

type inquiryKey struct{}

// Ask has one compile answer a question at the top scope of its node. After an error it still returns the answer as
// far as it got. A key that is not found is no error.
func Ask(ctx context.Context, question Question, compile func(context.Context) (*catalog.Catalog, error)) (*Answer, error) {
	asked := &Inquiry{Question: question}
	result, err := compile(context.WithValue(ctx, inquiryKey{}, asked))
	if result == nil {
		return nil, err
	}
	asked.Answer.Log, asked.Answer.Secrets = result.Log, result.Secrets
	return &asked.Answer, err
}

// Asked returns the inquiry in a context, or nil.
func Asked(ctx context.Context) *Inquiry {
	asked, _ := ctx.Value(inquiryKey{}).(*Inquiry)
	return asked
}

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
