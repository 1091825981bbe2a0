package heat

// A Version is a heat_template_version as a date, so that later ones compare greater.
type Version string

// The versions, by the release of OpenStack that brought each.
const (
	Icehouse Version = "2013-05-23"
	Juno     Version = "2014-10-16"
	Kilo     Version = "2015-04-30"
	Liberty  Version = "2015-10-15"
	Mitaka   Version = "2016-04-08"
	Newton   Version = "2016-10-14"
	Ocata    Version = "2017-02-24"
	Pike     Version = "2017-09-01"
	Queens   Version = "2018-03-02"
	Rocky    Version = "2018-08-31"
	Wallaby  Version = "2021-04-16"
)
