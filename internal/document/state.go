package document

import (
	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/internal/suggest"
	"github.com/purser-iac/purser/interpreter/function"
)

// A State holds the values of a deployed stack. The zero State knows nothing.
type State struct {
	// Resources are keyed by their id in the catalog.
	Resources map[string]Deployed
	// Parameters is a map, or nil.
	Parameters *function.Snippet
}

// Deployed is what is known of one resource.
type Deployed struct {
	// ID is nil if it is not known.
	ID value.Value
	// Attributes are frozen, and nil if the state has none.
	Attributes *value.Hash
}

// Attribute returns the value of an attribute, if it is known.
func (d Deployed) Attribute(name string) (value.Value, bool) {
	if d.Attributes == nil {
		return nil, false
	}
	return d.Attributes.GetString(name)
}

// ReadState reads {"resources": {ID: {"id", "attributes"}}, "parameters": {…}} from a file, which is an absolute path.
// The empty path gives a State that knows nothing.
func (d *Dialect) ReadState(files *source.Reader, file string) (*State, error) {
	state := &State{}
	if file == "" {
		return state, nil
	}
	text, err := files.Read(file)
	if err != nil {
		return nil, err
	}
	root, err := d.Read(file, text)
	if err != nil {
		return nil, err
	}
	sections, err := Entries(root, "The state")
	if err != nil {
		return nil, err
	}
	for _, section := range sections {
		if section.Key != "resources" && section.Key != "parameters" {
			return nil, catalog.Errorf(section.Position, "The state has 'resources' and 'parameters', not '%s'", section.Key).
				WithSuggestion(suggest.Nearest(section.Key, []string{"resources", "parameters"}))
		}
		entries, err := Entries(section.Value, "The state's '"+section.Key+"'")
		if err == nil && section.Key == "resources" {
			err = state.addResources(entries)
		} else if entries != nil {
			state.Parameters = section.Value
		}
		if err != nil {
			return nil, err
		}
	}
	return state, nil
}

func (s *State) addResources(entries []function.Entry) error {
	s.Resources = make(map[string]Deployed, len(entries))
	for _, entry := range entries {
		if _, err := Entries(entry.Value, "The state of '"+entry.Key+"'"); err != nil {
			return err
		}
		attributes := entry.Value.Get("attributes")
		if _, err := Entries(attributes, "'attributes' in the state of '"+entry.Key+"'"); err != nil {
			return err
		}
		deployed := Deployed{ID: value.Freeze(entry.Value.Get("id").Data())}
		deployed.Attributes, _ = value.Freeze(attributes.Data()).(*value.Hash)
		s.Resources[entry.Key] = deployed
	}
	return nil
}
