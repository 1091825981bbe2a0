package cli

import (
	"github.com/purser-iac/purser/internal/puppetdb"
)

// puppetDBSettings say which PuppetDB serves, and how.
type puppetDBSettings struct {
	server puppetdb.ClientOptions
	file   string
	// commit allows writing.
	commit bool
	opened puppetdb.DB
	// wholeRows is for the command puppetdb.
	wholeRows    bool
	storeconfigs *storeconfigsSettings
}

func puppetDBFlags() []*flag {
	file := func(name, usage string, field func(*puppetdb.ClientOptions) *string) *flag {
		return trusted(pathFlag(name, usage, func(s *settings) *string { return field(&s.puppetDB.server) }))
	}
	return only([]string{languagePuppet},
		trusted(&flag{name: "puppetdb", set: setPuppetDB,
			usage: "the PuppetDB at a `URL`, or a file that stands in for one: facts, exported resources and queries"}),
		file("puppetdb-cacert", "the `FILE` of the authority that signed PuppetDB's certificate",
			func(o *puppetdb.ClientOptions) *string { return &o.Authority }),
		file("puppetdb-cert", "the `FILE` of the certificate to show to PuppetDB",
			func(o *puppetdb.ClientOptions) *string { return &o.Certificate }),
		file("puppetdb-key", "the `FILE` of that certificate's key",
			func(o *puppetdb.ClientOptions) *string { return &o.Key }),
		file("puppetdb-token-file", "the `FILE` with a token for PuppetDB",
			func(o *puppetdb.ClientOptions) *string { return &o.TokenFile }),
		&flag{name: "puppetdb-timeout", usage: "the `TIME` that one request to PuppetDB may take",
			fallback: puppetdb.DefaultTimeout.String(), set: setPuppetDBTimeout})
}

func setPuppetDB(s *settings, location, base string) error {
	if puppetdb.IsURL(location) {
		s.puppetDB.server.URL = location
	} else {
		s.puppetDB.file = absolute(base, location)
	}
	return nil
}

func setPuppetDBTimeout(s *settings, value, _ string) (err error) {
	s.puppetDB.server.Timeout, err = parseTime(value)
	return err
}

func (p *puppetDBSettings) given() bool { return p.server.URL != "" || p.file != "" }

// openPuppetDB returns the database of --puppetdb, the same one each time, or nil without that flag.
func (s *settings) openPuppetDB() (puppetdb.DB, error) {
	p := &s.puppetDB
	if p.commit && !p.given() {
		return nil, usagef("--commit needs --puppetdb")
	}
	if p.opened != nil || !p.given() {
		return p.opened, nil
	}
	var db puppetdb.DB
	var err error
	if p.server.Writable = p.commit; p.file != "" {
		db, err = puppetdb.OpenFile(p.file, p.commit)
	} else {
		db, err = puppetdb.NewClient(p.server)
	}
	if err == nil {
		p.opened = db
	}
	return p.opened, err
}
