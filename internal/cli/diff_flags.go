package cli

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/purser-iac/purser/interpreter/puppet"
)

// sideSettings are what one side of a diff has of its own.
type sideSettings struct {
	// name is a revision or a path, which starts from base.
	name, base string
	isPath     bool
	// own has the values of the side's flags, in the fields of the flags that they are named after.
	own *settings
	// about spells those flags for a heading, without any value that could be a secret.
	about []string
}

func (s *sideSettings) isGiven() bool { return s.name != "" || s.own != nil }

// sideFlags declares --from or --to, and beside it a twin of each flag that may differ between the sides.
func sideFlags(name, usage string, field func(*settings) *sideSettings) []*flag {
	flags := []*flag{{name: name, usage: usage, set: func(s *settings, value, base string) error {
		field(s).name, field(s).base = value, base
		return nil
	}}}
	for _, shared := range slices.Concat(puppetFlags(), templateFlags()) {
		if !slices.Contains([]string{"modulepath", "compat", "param", "param-file", "env-file"}, shared.name) {
			continue
		}
		_, rest, _ := strings.Cut(shared.usage, "`")
		placeholder, _, _ := strings.Cut(rest, "`")
		twin := *shared
		twin.name, twin.fallback = name+"-"+shared.name, ""
		if twin.languages == nil {
			twin.languages = []string{languagePuppet}
		}
		twin.usage = "--" + shared.name + " `" + placeholder + "` for the side of --" + name + " alone"
		twin.set = func(s *settings, value, base string) error {
			side := field(s)
			if side.own == nil {
				side.own = &settings{}
			}
			switch shared.name {
			case "compat":
				side.about = append(side.about, "Puppet "+value)
			case "param":
				parameter, _, _ := strings.Cut(value, "=")
				side.about = append(side.about, "its own "+parameter)
			default:
				side.about = append(side.about, value)
			}
			return shared.set(side.own, value, base)
		}
		flags = append(flags, &twin)
	}
	return flags
}

// layOver gives settings the side's own values. Parameters and their files are added to those that both sides have.
func (s *sideSettings) layOver(shared *settings) {
	if s.own == nil {
		return
	}
	if s.own.modulePath != nil {
		shared.modulePath = s.own.modulePath
	}
	if s.own.compat != 0 {
		shared.compat = s.own.compat
	}
	parameters := map[string]string{}
	maps.Copy(parameters, shared.parameters)
	maps.Copy(parameters, s.own.parameters)
	shared.parameters = parameters
	shared.parameterFiles = slices.Concat(shared.parameterFiles, s.own.parameterFiles)
	shared.environments = slices.Concat(shared.environments, s.own.environments)
}

// moveTo makes settings those of another copy of the code. A path inside the target then means the same path inside
// the copy, if that has it: r10k's modules are often in only one of two checkouts.
func (s *settings) moveTo(target string) {
	from, to := s.target, target
	if info, err := os.Stat(s.target); err == nil && !info.IsDir() {
		from, to = filepath.Dir(from), filepath.Dir(to)
	}
	move := func(place string) string {
		if inside, err := filepath.Rel(from, place); err == nil && filepath.IsLocal(inside) {
			if _, err := os.Stat(filepath.Join(to, inside)); err == nil {
				return filepath.Join(to, inside)
			}
		}
		return place
	}
	moveAll := func(places []string) []string {
		places = slices.Clone(places)
		for i, place := range places {
			places[i] = move(place)
		}
		return places
	}
	s.target, s.site.hieraConfig = target, move(s.site.hieraConfig)
	s.modulePath, s.parameterFiles, s.environments = moveAll(s.modulePath), moveAll(s.parameterFiles), moveAll(s.environments)
	if enc := &s.everyNode.classifier; enc.Source != "" && !s.noExec {
		if place := absolute(enc.Base, enc.Source); move(place) != place {
			enc.Source = move(place)
		}
	}
}

// momentOfComparison is now, unless SOURCE_DATE_EPOCH gives a time, as it does for reproducible builds.
func momentOfComparison() time.Time {
	if seconds, err := strconv.ParseInt(os.Getenv("SOURCE_DATE_EPOCH"), 10, 64); err == nil {
		return time.Unix(seconds, 0)
	}
	return time.Now()
}

// addTo keeps the clock and chance from making a difference between the sides.
func (d *diffSettings) addTo(options *puppet.Options) {
	if now := d.now; !now.IsZero() {
		options.Now, options.Repeatable = func() time.Time { return now }, true
	}
}
