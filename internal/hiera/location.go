package hiera

import (
	"errors"
	"fmt"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/rubytext"
)

// A location is one path or URI of a level, or the level itself if it has none.
type location struct {
	layer   *layer
	level   *level
	options *value.Hash // may be nil
	name    string
	missing bool

	data    *dataSet          // once read
	answers map[string]Result // of a back end that is asked key by key
	cache   *value.Hash       // the back end's own; nil until it is first called
	index   *keyIndex         // of the whole level, kept in its first location
}

func (s *search) inLocation(at *location, k *key) (result Result, err error) {
	switch {
	case at.missing:
	case at.level.protocol == dataHash || at.level.protocol == v4DataHash:
		result, err = s.inDataHash(at, k)
	default:
		result, err = s.askByKey(at, k)
	}
	if result.Found && result.Position != nil {
		s.options.Usage.Find(k.root, result.Position.File)
	}
	if s.Explain != nil && err == nil {
		step := Step{k.text, len(s.open) - 1, at.layer.config.file, at.level.name, at.name, at.missing, result}
		step.Result.Value = value.Copy(result.Value) // a merge will change it
		s.Explain(step)
	}
	return result, err
}

func (s *search) inDataHash(at *location, k *key) (Result, error) {
	if at.data == nil {
		data, err := s.readDataHash(at)
		if data == nil {
			return Result{}, locate(err, &at.level.at)
		}
		if err := s.checkModuleKeys(at, data); err != nil {
			return Result{}, err
		}
		at.data = data
	}
	entry := at.data.entry(k.root)
	if entry == nil {
		return Result{}, nil
	}
	if entry.plain.Load() {
		if k.text == optionsKey { // which no request can ask for, and nothing changes
			return Result{entry.value, true, &entry.at}, nil
		}
		return Result{value.Copy(entry.value), true, &entry.at}, nil
	}
	if !entry.valid.Load() {
		if err := at.checkValue(k.root, entry.value); err != nil {
			return Result{}, locate(err, &entry.at)
		}
		entry.valid.Store(at.data.frozen)
		entry.plain.Store(at.data.frozen && isPlain(entry.value, 0))
	}
	in := interpolator{search: *s, at: &entry.at}
	v, err := in.copy(entry.value, 0)
	return Result{v, true, &entry.at}, locate(err, &entry.at)
}

// readDataHash returns nil and no error if the back end says that it has nothing.
func (s *search) readDataHash(at *location) (*dataSet, error) {
	var v value.Value
	if _, builtIn := formatOf(at.level.function); builtIn && at.level.protocol == dataHash {
		file, err := onlyPath(at.level.function, at.arguments())
		if err != nil {
			return nil, err
		}
		data, err := s.readFile(at.level.function, file)
		if err != nil || data.isHash() {
			return data, err
		}
		v = data.whole
	} else {
		result, err := s.call(at, nil)
		if !result.Found {
			return nil, err
		}
		v = result.Value
	}
	if _, ok := v.(*value.Hash); !ok {
		return nil, fmt.Errorf("Value returned from %s has wrong type, expects a Hash value, got %s",
			at.describe(), types.Name(types.Infer(v)))
	}
	return newDataSet(v, nil, at.level.at), nil
}

// checkModuleKeys warns of keys in a module's data that no lookup can reach.
func (s *search) checkModuleKeys(at *location, data *dataSet) error {
	module := at.layer.module
	if module == "" || data.module == module {
		return nil
	}
	for _, key := range data.whole.(*value.Hash).Keys() {
		name, ok := value.Text(key)
		if !ok {
			return catalog.Errorf(data.at, "Module '%s': the keys from %s must be strings, got %s",
				module, at.describe(), rubytext.Inspect(key))
		}
		if name != optionsKey && !strings.HasPrefix(name, module+"::") {
			s.warnOnce(data.entries[name].at, "hiera-module-key", fmt.Sprintf(
				"Module '%s': its data must use keys qualified with the name of the module; got %s", module, name))
		}
	}
	return nil
}

// askByKey asks a lookup_key or data_dig back end, which is not asked again for what it has found.
func (s *search) askByKey(at *location, k *key) (result Result, err error) {
	name := k.root
	if at.level.protocol == dataDig {
		name = k.text
	}
	result, known := at.answers[name]
	if !known {
		switch {
		case at.level.protocol == dataDig:
			result, err = s.call(at, value.NewArray(append([]value.Value{value.NewString(k.root)}, k.segments...)...))
		case at.level.function == eyamlFunction && at.name != "" && at.level.locator != "uri":
			result, err = s.inEyaml(at, name)
		default:
			result, err = s.call(at, value.NewString(name))
		}
		if err != nil || !result.Found {
			return Result{}, locate(err, &at.level.at)
		}
		if err := at.checkValue(name, result.Value); err != nil {
			return Result{}, locate(err, result.Position)
		}
		if at.answers == nil {
			at.answers = map[string]Result{}
		}
		at.answers[name] = result
	}
	if result.Value = value.Copy(result.Value); at.level.protocol == dataDig {
		result.Value, err = k.bury(result.Value)
	}
	return result, err
}

// call runs a custom back end. The key is nil for one that returns all its data.
func (s *search) call(at *location, key value.Value) (Result, error) {
	if at.cache == nil {
		if err := s.checkFunction(at.level); err != nil {
			return Result{}, err
		}
		at.cache = value.NewHash(0)
	}
	context := &Context{search: *s, location: at}
	args := []value.Value{key, at.arguments(), context}
	switch at.level.protocol {
	case dataHash:
		args = args[1:]
	case v4DataHash:
		args = nil
	}
	v, err := s.scope.CallFunction(at.level.function, args)
	if errors.Is(err, ErrNotFound) {
		return Result{}, nil
	}
	return Result{v, err == nil, &at.level.at}, err
}

func (s *search) checkFunction(l *level) error {
	declared, found, err := s.scope.ReturnTypes(l.function)
	if err != nil {
		return err
	}
	if !found {
		return fmt.Errorf("Unable to find '%s' function named '%s'", l.protocol, l.function)
	}
	hashType, _ := types.Core("Hash")
	for _, returned := range declared {
		if returned == types.Any { // the same as declaring none
			continue
		}
		wantsHash := l.protocol == dataHash || l.protocol == v4DataHash
		if !types.Assignable(types.RichData(), returned) || wantsHash && !types.Assignable(hashType, returned) {
			wanted := "RichData"
			if wantsHash {
				wanted = "Hash[RichDataKey, RichData]"
			}
			return fmt.Errorf("Return type of '%s' function named '%s' is incorrect, expects a %s value, got %s",
				l.protocol, l.function, wanted, returned)
		}
	}
	return nil
}

// arguments returns a new hash of the options that a back end gets.
func (at *location) arguments() *value.Hash {
	options := value.NewHash(1)
	if at.options != nil {
		options.Replace(at.options)
	}
	if at.level.locator == "uri" {
		options.SetString("uri", value.NewString(at.name))
	} else if at.level.locator != "" {
		options.SetString("path", value.NewString(at.name))
	}
	return options
}

func (at *location) describe() string {
	text := at.level.protocol + " function '" + at.level.function + "'"
	if at.level.locator != "" {
		text += ", when using location '" + at.name + "',"
	}
	return text
}

func (at *location) checkValue(name string, v value.Value) error {
	if isLookupValue(v) {
		return nil
	}
	return fmt.Errorf("Value for key '%s', returned from %s has wrong type, expects Puppet::LookupValue, got %s",
		name, at.describe(), types.InferReduced(v))
}

func isLookupValue(v value.Value) bool {
	_, isString := v.(*value.String)
	return isString || types.IsInstance(types.RichData(), v)
}
