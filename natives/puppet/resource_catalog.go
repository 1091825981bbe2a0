package puppet

import (
	"errors"
	"fmt"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/natives"
)

func notifyResource() *natives.ResourceType {
	return &natives.ResourceType{Name: "notify", Attributes: declareAttributes("message",
		keyAttribute("name", nil),
		checkedAttribute("withpath", acceptTrueOrFalse),
	)}
}

func stageResource() *natives.ResourceType {
	return &natives.ResourceType{Name: "stage", Attributes: []natives.Attribute{keyAttribute("name", nil)}}
}

func resourcesResource() *natives.ResourceType {
	return &natives.ResourceType{
		Name: "resources",
		Attributes: []natives.Attribute{
			keyAttribute("name", acceptString),
			checkedAttribute("purge", acceptAnyCaseBoolean),
			checkedAttribute("unless_system_user", acceptIf("it must be a boolean or a number", func(v value.Value) bool {
				_, isBoolean := v.(value.Bool)
				return isBoolean || rubytext.IsDigits(rubytext.ToS(v))
			})),
			checkedAttribute("unless_uid", func(i *natives.Instance, v value.Value) (value.Value, error) {
				for _, uid := range value.Flatten(v) {
					if number, _ := acceptIntegerText(i, uid); value.TypeName(number) != value.Int(0).TypeName() {
						return nil, errors.New("it must be an integer or an array of integers")
					}
				}
				return v, nil
			}),
		},
		Check: func(i *natives.Instance) error {
			name, known := value.Text(i.Values.Value("name"))
			switch managed := i.Peers.Type(name); {
			case !known:
			case managed == nil:
				return fmt.Errorf("could not find resource type '%s'", name)
			case i.Values.Value("purge") == value.Bool(true) && managed.Attribute("ensure") == nil:
				return refuseAttribute("purge", "purging is only supported on types that accept 'ensure'")
			}
			return nil
		},
	}
}
