package rubypops

import (
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/puppet/types/semver"
	"github.com/purser-iac/purser/internal/ruby"
)

func versionClasses() []ruby.Definition {
	return []ruby.Definition{
		{Name: "SemanticPuppet::Version", Super: "Numeric", Wraps: wraps[*types.SemVer],
			Methods: versionMethods, ClassMethods: versionClassMethods, Constants: func() []ruby.Constant {
				return []ruby.Constant{{Name: "MIN", Value: semver.Min()}, {Name: "MAX", Value: semver.Max()}}
			}},
		{Name: "SemanticPuppet::Version::ValidationFailure", Super: "ArgumentError"},
		{Name: "SemanticPuppet::VersionRange", Wraps: wraps[*types.SemVerRange], Methods: rangeMethods,
			ClassMethods: rangeClassMethods},
	}
}

func versionMethods() []ruby.Method {
	return valueMethods(
		spaceship(),
		reader("major", func(v *types.SemVer) value.Value { return value.Int(v.Major) }),
		reader("minor", func(v *types.SemVer) value.Value { return value.Int(v.Minor) }),
		reader("patch", func(v *types.SemVer) value.Value { return value.Int(v.Patch) }),
		reader("prerelease", func(v *types.SemVer) value.Value { return stringOrNil(v.Prerelease()) }),
		reader("build", func(v *types.SemVer) value.Value { return stringOrNil(v.Build()) }),
		reader("stable?", func(v *types.SemVer) value.Value { return value.Bool(v.Stable()) }),
		reader("to_stable", func(v *types.SemVer) value.Value { return semver.New(v.Major, v.Minor, v.Patch, "", v.Build()) }),
		method("next", 1, 1, func(c ruby.Call, v *types.SemVer) (value.Value, error) {
			name, _ := c.Arg(0).(value.Symbol)
			if part := slices.Index([]value.Symbol{"major", "minor", "patch"}, name); part >= 0 {
				return v.Next(part), nil
			}
			return nil, nil
		}),
	)
}

func versionClassMethods() []ruby.Method {
	return []ruby.Method{
		function("new", 3, 5, func(c ruby.Call) (ruby.Value, error) {
			args := slices.Clone(given(c.Args))
			for i, arg := range args {
				if parts, ok := arg.(*value.Array); ok {
					args[i], _ = c.Send(parts, "join", value.NewString("."))
				}
			}
			return types.New(nil, core("SemVer"), args)
		}),
		function("parse", 1, 1, func(c ruby.Call) (ruby.Value, error) {
			version, err := semver.Parse(types.Interpolate(c.Arg(0)))
			if err != nil {
				return nil, c.Wrap("SemanticPuppet::Version::ValidationFailure", err)
			}
			return version, nil
		}),
		function("valid?", 1, 1, func(c ruby.Call) (ruby.Value, error) {
			_, err := semver.Parse(types.Interpolate(c.Arg(0)))
			return value.Bool(err == nil), nil
		}),
	}
}

func rangeMethods() []ruby.Method {
	list := valueMethods(
		method("include? member? cover? ===", 1, 1, func(c ruby.Call, r *types.SemVerRange) (value.Value, error) {
			version, err := as[*types.SemVer](c, c.Arg(0))
			return value.Bool(err == nil && r.Includes(version)), err
		}),
		method("intersection &", 1, 1, func(c ruby.Call, r *types.SemVerRange) (value.Value, error) {
			other, err := as[*types.SemVerRange](c, c.Arg(0))
			if err != nil {
				return nil, err
			}
			return r.Intersect(other), nil
		}),
	)
	for i, name := range []string{"begin", "end", "exclude_begin?", "exclude_end?"} {
		list = append(list, reader(name, func(r *types.SemVerRange) value.Value {
			low, high, excludeLow, excludeHigh := r.Ends()
			if low == nil {
				return nil
			}
			return []value.Value{low, high, value.Bool(excludeLow), value.Bool(excludeHigh)}[i]
		}))
	}
	return list
}

func rangeClassMethods() []ruby.Method {
	return []ruby.Method{
		creator("new", "SemVerRange"),
		function("parse", 1, 1, func(c ruby.Call) (ruby.Value, error) { return semver.ParseRange(types.Interpolate(c.Arg(0))) }),
	}
}
