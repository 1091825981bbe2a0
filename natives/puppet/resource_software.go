package puppet

import (
	"errors"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/natives"
)

func packageResource(compat int) *natives.ResourceType {
	attributes := declareAttributes(
		"package_settings flavor mark source instance status adminfile responsefile category platform root vendor description "+
			"install_only uninstall_options",
		keyAttribute("name", acceptString),
		keyAttribute("provider", nil),
		// With this default, the agent cannot find a package by its name unless that is its title.
		natives.Attribute{Name: "command", Key: true, Default: value.Default},
		natives.Attribute{Name: "ensure", Accept: firstItem(acceptPackageEnsure), Default: value.Symbol("present")},
		checkedAttribute("configfiles", acceptWord("keep replace")),
		checkedAttribute("allowcdrom", acceptTrueOrFalse),
		checkedAttribute("enable_only", acceptAnyCaseBoolean),
		checkedAttribute("install_options",
			withProviders("apt yum dnf zypper rpm gem pip windows", eachItem(acceptPackageOption))),
		checkedAttribute("allow_virtual", withProviders("apt dpkg yum dnf zypper rpm", acceptBoolean)),
		checkedAttribute("reinstall_on_refresh", acceptTrueOrFalse),
	)
	if compat >= 8 {
		attributes = append(attributes, checkedAttribute("environment", acceptEnvironment(`\A\w+=`)))
	}
	return &natives.ResourceType{
		Name: "package", Attributes: attributes, Check: checkPackageResource, Relations: packageRelations,
	}
}

func acceptPackageEnsure(_ *natives.Instance, v value.Value) (value.Value, error) {
	if word, known := findWord("installed=present present latest absent purged disabled", rubytext.ToS(v)); known {
		return word, nil
	}
	if !hasSomeText(v) {
		return nil, errors.New("it must be present, installed, absent, purged, disabled, latest, or a version")
	}
	return v, nil
}

func acceptPackageOption(_ *natives.Instance, v value.Value) (value.Value, error) {
	words := []value.Value{v}
	if options, ok := v.(*value.Hash); ok {
		words = options.Values()
	}
	for _, word := range words {
		switch word.(type) {
		case *value.String:
			continue
		case *value.Array, *value.Hash:
			if word != v {
				continue
			}
		}
		return nil, errors.New("expected either a string or a hash of strings for each option")
	}
	return v, nil
}

func checkPackageResource(i *natives.Instance) error {
	provider, named := providerOf(i)
	holds := provider == "apt" || provider == "dpkg" || provider == "aptitude" || !named &&
		nodeFact(i, "os.family") == "Debian"
	mark := i.Values.Value("mark")
	if mark == nil || isUnknown(mark) || !holds {
		return nil
	}
	if _, err := firstItem(acceptWord("hold none"))(i, mark); err != nil {
		return &natives.Refusal{Attribute: "mark", Reason: err}
	}
	if ensure := i.Values.Value("ensure"); ensure == value.Symbol("absent") || ensure == value.Symbol("purged") {
		return errors.New("you cannot use mark while ensure is absent or purged")
	}
	return nil
}

func packageRelations(i *natives.Instance) ([]natives.Relation, error) {
	relations := comeAfter(nil, "file", i.Values.Value("responsefile"))
	relations = comeAfter(relations, "file", i.Values.Value("adminfile"))
	if source := i.Text("source"); source != "" && isAbsoluteOnNode(i, source) {
		relations = append(relations, natives.Relation{Type: "file", Title: source})
	}
	return relations, nil
}

func serviceResource() *natives.ResourceType {
	return &natives.ResourceType{
		Name: "service",
		Attributes: declareAttributes(
			"provider logonaccount logonpassword flags binary pattern restart start status stop control manifest timeout",
			keyAttribute("name", nil),
			checkedAttribute("ensure", firstItem(acceptWord("running stopped true=running false=stopped"))),
			checkedAttribute("enable", withProviders("systemd redhat debian upstart windows launchd",
				firstItem(acceptWord("true false manual mask delayed")))),
			checkedAttribute("hasstatus", acceptTrueOrFalse),
			checkedAttribute("hasrestart", acceptTrueOrFalse),
			checkedAttribute("path", acceptSearchPath),
		),
		Check: checkServiceResource,
	}
}

// checkServiceResource judges the credentials, which only the provider for Windows takes.
func checkServiceResource(i *natives.Instance) error {
	password := i.Values.Value("logonpassword")
	if provider, named := providerOf(i); password == nil || !OnWindows(i) || named && provider != "windows" {
		return nil
	}
	if _, err := acceptPassword(i, password); err != nil {
		return &natives.Refusal{Attribute: "logonpassword", Reason: err}
	}
	if i.Values.Value("logonaccount") == nil {
		return errors.New("logonaccount is mandatory when logonpassword is set")
	}
	return nil
}

func yumrepoResource() *natives.ResourceType {
	setting := func(wanted, pattern, names string) []natives.Attribute {
		return attributesLike(firstItem(acceptMatch("it must be "+wanted+", or absent", `\Aabsent\z|`+pattern)), names)
	}
	return &natives.ResourceType{Name: "yumrepo", Attributes: slices.Concat(
		declareAttributes(
			"provider target descr exclude includepkgs proxy_username proxy_password sslcacert sslclientcert sslclientkey "+
				"username password",
			keyAttribute("name", nil),
			checkedAttribute("ensure", acceptPresence),
			checkedAttribute("proxy", firstItem(acceptText("it must be a valid URL, _none_ or absent", func(url string) bool {
				return url == "" || url == "_none_" || url == "absent" || isRepositoryURL(url)
			}))),
		),
		attributesLike(firstItem(acceptText("it must be a valid URL, or absent", func(url string) bool {
			return url == "absent" || isRepositoryURL(url)
		})), "mirrorlist include gpgcakey metalink"),
		attributesLike(firstItem(acceptText("it must be valid URLs parted by blanks, or absent", func(urls string) bool {
			return urls == "absent" || !slices.ContainsFunc(strings.Fields(urls), func(url string) bool {
				return !isRepositoryURL(url)
			})
		})), "baseurl gpgkey"),
		setting("true, false, 1, 0, yes, no", `^(true|false|[01]|yes|no)$`,
			"enabled gpgcheck payload_gpgcheck repo_gpgcheck enablegroups module_hotfixes keepalive protect s3_enabled sslverify "+
				"skip_if_unavailable assumeyes"),
		setting("a number", `^\d+$`,
			"mirrorlist_expire retries timeout minrate cost deltarpm_percentage deltarpm_metadata_percentage"),
		setting("an integer", `^-?\d+$`, "priority"),
		setting("roundrobin, priority", `^roundrobin|priority$`, "failovermethod"),
		setting("packages, all, none", `^(packages|all|none)$`, "http_caching"),
		setting("a number with d, h or m if you like, never", `^(\d+[dhm]?|never)$`, "metadata_expire"),
		setting("a number with k, M, G or % if you like", `^\d+[kMG%]?$`, "throttle"),
		setting("a number with k, M or G if you like", `^\d+[kMG]?$`, "bandwidth"),
	)}
}

func isRepositoryURL(url string) bool {
	address, _, _ := strings.Cut(url, "?")
	return textMatches(`\A(?i:file|https?|ftp):[^\s"<>\\^{|}]*\z`, address)
}

func augeasResource() *natives.ResourceType {
	return &natives.ResourceType{
		Name: "augeas",
		Attributes: declareAttributes("provider returns context onlyif changes root load_path force lens incl",
			keyAttribute("name", nil),
			checkedAttribute("type_check", acceptTrueOrFalse),
			checkedAttribute("show_diff", acceptBoolean),
		),
		Check: func(i *natives.Instance) error {
			if (i.Values.Value("lens") == nil) != (i.Values.Value("incl") == nil) {
				return errors.New("you must specify both the lens and incl parameters, or neither")
			}
			return nil
		},
	}
}

func selbooleanResource() *natives.ResourceType {
	return &natives.ResourceType{Name: "selboolean", Attributes: declareAttributes("provider",
		keyAttribute("name", nil),
		checkedAttribute("value", firstItem(acceptWord("on off true=on false=off"))),
		checkedAttribute("persistent", acceptTrueOrFalse),
	)}
}

func selmoduleResource() *natives.ResourceType {
	return &natives.ResourceType{
		Name: "selmodule",
		Attributes: declareAttributes("provider selmodulepath",
			keyAttribute("name", nil),
			checkedAttribute("ensure", acceptPresence),
			checkedAttribute("syncversion", firstItem(acceptTrueOrFalse)),
			natives.Attribute{Name: "selmoduledir", Default: value.NewFrozenString("/usr/share/selinux/targeted")},
		),
		Relations: func(i *natives.Instance) ([]natives.Relation, error) {
			if file := i.Values.Value("selmodulepath"); value.Truthy(file) {
				return comeAfter(nil, "file", file), nil
			}
			return []natives.Relation{{Type: "file", Title: i.Text("selmoduledir") + "/" + i.Text("name") + ".pp"}}, nil
		},
	}
}
