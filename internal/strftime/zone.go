package strftime

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

var zonePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(
		`(?i)^(?:(?:gmt|utc?)?[-+]\d+(?:[,.:]\d+(?::\d+)?)?|[a-z.\s]+(?:standard|daylight)\s+time\b|[a-z]+(?:\sdst)?\b)`)
})

// SetZone records a zone as it was written, and its offset if it has a known one.
func (f *Fields) SetZone(zone string) {
	f.Zone = zone
	f.values[Offset], f.found[Offset] = ZoneOffset(zone)
}

// ZoneOffset returns the seconds east of UTC of a zone such as "+05:30", "GMT-8", "CET" or "Eastern Daylight Time".
func ZoneOffset(zone string) (int, bool) {
	zone = strings.ToLower(strings.Join(strings.Fields(zone), " "))
	name, summer := strings.TrimSuffix(zone, " standard time"), 0
	for _, suffix := range []string{" daylight time", " dst"} {
		if bare, ok := strings.CutSuffix(zone, suffix); ok {
			name, summer = bare, 3600
		}
	}
	if name == "utc" { // spares most callers the table
		return summer, true
	}
	if number := strings.TrimPrefix(strings.TrimPrefix(zone, "gmt"), "utc"); len(number) > 1 {
		switch number[0] {
		case '+':
			return numericOffset(number[1:])
		case '-':
			seconds, ok := numericOffset(number[1:])
			return -seconds, ok
		}
	}
	offset, ok := namedZones()[name]
	return offset + summer, ok
}

func numericOffset(text string) (int, bool) {
	if strings.ContainsAny(text, ",.") {
		hours, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
		return int(hours * 3600), err == nil
	}
	parts := strings.Split(text, ":")
	if len(parts) == 1 {
		parts = nil
		for text = strings.Repeat("0", len(text)%2) + text; text != ""; text = text[2:] {
			parts = append(parts, text[:2])
		}
	}
	seconds, unit := 0, 3600
	for _, part := range parts {
		n, err := strconv.Atoi(part)
		if err != nil {
			return 0, false
		}
		seconds, unit = seconds+n*unit, unit/60
	}
	return seconds, true
}

var namedZones = sync.OnceValue(func() map[string]int {
	zones := map[string]int{}
	for line := range strings.Lines(zoneNames) {
		minutes, names, _ := strings.Cut(strings.TrimSpace(line), " ")
		n, _ := strconv.Atoi(minutes)
		for name := range strings.SplitSeq(names, ",") {
			zones[name] = n * 60
		}
	}
	return zones
})

// zoneNames has minutes east of UTC, and the names that Ruby reads so.
const zoneNames = `-720 y,aoe,idlw,dateline
-660 x,nt,nut,sst,samoa
-600 w,ckt,hst,ahst,hast,taht,hawaiian
-540 v,hdt,yst,akst,gamt,hadt,alaskan
-510 mart
-480 u,pst,ydt,akdt,pacific
-420 t,mst,pdt,mountain,us mountain
-360 s,cst,mdt,east,galt,canada central,central america,mexico,central
-300 r,act,cdt,cot,ect,est,pet,cist,easst,eastern,sa pacific,us eastern
-240 q,ast,bot,clt,edt,fkt,gyt,vet,cidst,atlantic,pacific sa,sa western
-210 newfoundland
-180 p,adt,art,brt,gft,srt,uyt,wgt,clst,fkst,pmst,pyst,rott,warst,e. south america,greenland,sa eastern
-150 nst
-120 o,at,fnt,brst,pmdt,uyst,wgst
-90 ndt
-60 n,cvt,egt,azot,azores,cape verde
0 z,ut,wt,gmt,utc,wet,egst,azost,greenwich
60 a,bst,cet,fwt,met,mez,swt,wat,mewt,west,central europe,central european,romance,w. central africa
60 w. europe
120 b,cat,eet,fle,fst,gtb,cest,mest,sast,wast,mesz,e. europe,egypt,jerusalem,south africa
180 c,bt,eat,fet,idt,msk,trt,eest,syot,arab,arabic,e. africa,russian
210 irst,iran
240 d,azt,get,msd,mut,ret,sct,kuyt,samt,arabian,caucasus
270 aft,irdt,afghanistan
300 e,mvt,pkt,tft,tjt,tmt,uzt,aqtt,azst,mawt,orat,yekt,ekaterinburg,west asia
330 ist,india
345 npt,nepal
360 f,btt,iot,kgt,almt,omst,qyzt,vost,yekst,central asia,n. central asia,sri lanka
390 cct,mmt,myanmar
420 g,cxt,ict,wib,davt,hovt,krat,novt,novst,omsst,north asia,se asia
480 h,bnt,hkt,myt,pht,sgt,awst,cast,chot,irkt,ulat,wadt,hovst,krast,china,malay peninsula,north asia east
480 taipei,w. australia
525 acwst
540 i,jst,kst,pwt,tlt,wit,awdt,yakt,chost,irkst,ulast,korea,tokyo,yakutsk
570 acst,aus central,cen. australia
600 k,gst,pgt,aest,chst,chut,ddut,vlat,yapt,yakst,aus eastern,e. australia,tasmania,vladivostok
600 west pacific
630 acdt,lhst
660 l,nct,nft,sbt,vut,aedt,eadt,kost,lhdt,magt,pont,sakt,sret,vlast,central pacific
720 m,fjt,mht,nrt,nzt,tvt,wft,anat,gilt,nfdt,nzst,pett,wakt,anast,magst,petst,idle,fiji,new zealand
765 chast
780 tkt,tot,fjst,nzdt,phot,tonga
825 chadt
840 lint,tost`
