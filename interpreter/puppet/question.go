package puppet

import (
	"fmt"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hiera"
	"github.com/purser-iac/purser/internal/puppet/inquiry"
	"github.com/purser-iac/purser/internal/puppet/types"
)

// lookUpOnly takes the place of compile if Hiera is asked a question.
func (c *compiler) lookUpOnly(asked *inquiry.Inquiry) (*catalog.Catalog, error) {
	asked.Answer = inquiry.Answer{} // an earlier attempt may have left a part of one
	phases := []func() error{c.seed}
	if asked.Question.Compile {
		phases = c.phases()
	}
	return c.state.Run(func() error {
		return c.run(append(phases, func() error { return c.top.answer(asked.Question, &asked.Answer) }))
	})
}

func (f *frame) answer(question inquiry.Question, answer *inquiry.Answer) (err error) {
	wanted, err := f.c.optionalType(question.Type)
	if err != nil {
		return fmt.Errorf("'%s' is no data type: %s", question.Type, catalog.Locate(err, catalog.Position{}).Text)
	}
	subject, v := "Default value", question.Default
	answer.Found = v != nil
	for _, key := range question.Keys {
		search := inquiry.Search{Key: key}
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

func (f *frame) search(search *inquiry.Search, merge value.Value) (value.Value, error) {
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

func attemptOf(step hiera.Step) inquiry.Attempt {
	return inquiry.Attempt{
		Key: step.Key, Depth: step.Depth, Config: step.Config, Level: step.Level, Location: step.Location, Missing: step.Missing,
		Found: step.Result.Found, Value: step.Result.Value, Position: placeOf(step.Result.Position),
	}
}
