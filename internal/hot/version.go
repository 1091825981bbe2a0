package hot

// A Version is a heat_template_version as a date, so that later ones compare greater.
type Version string

// The versions, by the release of OpenStack that brought each.
const (
	Icehouse = "2013-05-23"
	Juno     = "2014-10-16"
	Kilo     = "2015-04-30"
	Liberty  = "2015-10-15"
	Mitaka   = "2016-04-08"
	Newton   = "2016-10-14"
	Ocata    = "2017-02-24"
	Pike     = "2017-09-01"
	Queens   = "2018-03-02"
	Rocky    = "2018-08-31"
	Wallaby  = "2021-04-16"
)

// spellings holds each version with the name that a template may give instead.
var spellings = [...]struct {
	version Version
	alias   string
}{
	{Icehouse, ""}, {Juno, ""}, {Kilo, ""}, {Liberty, ""}, {Mitaka, ""},
	{Newton, "newton"}, {Ocata, "ocata"}, {Pike, "pike"}, {Queens, "queens"}, {Rocky, "rocky"}, {Wallaby, "wallaby"},
}

// ParseVersion returns the version that a template's text stands for.
func ParseVersion(text string) (Version, bool) {
	for _, spelling := range spellings {
		if text == string(spelling.version) || text != "" && text == spelling.alias {
			return spelling.version, true
		}
	}
	return "", false
}

// VersionNames returns every text that [ParseVersion] takes.
func VersionNames() []string {
	var dates, aliases []string
	for _, spelling := range spellings {
		if dates = append(dates, string(spelling.version)); spelling.alias != "" {
			aliases = append(aliases, spelling.alias)
		}
	}
	return append(dates, aliases...)
}
