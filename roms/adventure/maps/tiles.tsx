<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="240" columns="16">
 <image source="tiles.png" width="256" height="240" />
 <tile id="4" type="solid" />
 <tile id="5" type="solid" />
 <tile id="6" type="solid" />
 <tile id="7" type="solid" />
 <tile id="20" type="solid" />
 <tile id="21" type="solid" />
 <tile id="22" type="solid" />
 <tile id="23" type="solid" />
 <tile id="24" type="solid" />
 <tile id="25" type="solid" />
 <tile id="26" type="solid" />
 <tile id="27" type="solid" />
 <tile id="28" type="solid" />
 <tile id="29" type="solid" />
 <tile id="30" type="solid" />
 <tile id="31" type="solid" />
 <tile id="36" type="solid" />
 <tile id="37" type="solid" />
 <tile id="38" type="solid" />
 <tile id="39" type="solid" />
 <tile id="40" type="solid" />
 <tile id="41" type="solid" />
 <tile id="42" type="solid" />
 <tile id="43" type="solid" />
 <tile id="44" type="solid" />
 <tile id="45" type="solid" />
 <tile id="46" type="solid" />
 <tile id="52" type="solid" />
 <tile id="53" type="solid" />
 <tile id="54" type="solid" />
 <tile id="55" type="solid" />
 <tile id="56" type="solid" />
 <tile id="57" type="solid" />
 <tile id="58" type="solid" />
 <tile id="59" type="solid" />
 <tile id="60" type="solid" />
 <tile id="64" type="solid" />
 <tile id="65" type="solid" />
 <tile id="66" type="solid" />
 <tile id="69" type="solid" />
 <tile id="75" type="solid" />
 <tile id="76" type="solid" />
 <tile id="79" type="solid">
  <animation>
   <frame tileid="79" duration="120" />
   <frame tileid="112" duration="120" />
   <frame tileid="113" duration="120" />
   <frame tileid="114" duration="120" />
  </animation>
 </tile>
 <tile id="80" type="solid" />
 <tile id="81" type="solid" />
 <tile id="82" type="solid" />
 <tile id="85" type="solid" />
 <tile id="86" type="solid" />
 <tile id="91" type="solid" />
 <tile id="92" type="solid" />
 <tile id="96" type="solid" />
 <tile id="97" type="solid" />
 <tile id="98" type="solid" />
 <tile id="101" type="solid" />
 <tile id="107" type="solid" />
 <tile id="108" type="solid" />
 <tile id="112" type="solid" />
 <tile id="113" type="solid" />
 <tile id="114" type="solid" />
 <tile id="116" type="solid">
  <animation>
   <frame tileid="116" duration="260" />
   <frame tileid="120" duration="260" />
   <frame tileid="124" duration="260" />
   <frame tileid="177" duration="260" />
  </animation>
 </tile>
 <tile id="117" type="solid">
  <animation>
   <frame tileid="117" duration="260" />
   <frame tileid="121" duration="260" />
   <frame tileid="125" duration="260" />
   <frame tileid="178" duration="260" />
  </animation>
 </tile>
 <tile id="118" type="solid">
  <animation>
   <frame tileid="118" duration="260" />
   <frame tileid="122" duration="260" />
   <frame tileid="126" duration="260" />
   <frame tileid="179" duration="260" />
  </animation>
 </tile>
 <tile id="120" type="solid" />
 <tile id="121" type="solid" />
 <tile id="122" type="solid" />
 <tile id="124" type="solid" />
 <tile id="125" type="solid" />
 <tile id="126" type="solid" />
 <tile id="131" type="solid">
  <animation>
   <frame tileid="131" duration="260" />
   <frame tileid="135" duration="260" />
   <frame tileid="139" duration="260" />
   <frame tileid="192" duration="260" />
  </animation>
 </tile>
 <tile id="132" type="solid">
  <animation>
   <frame tileid="132" duration="260" />
   <frame tileid="136" duration="260" />
   <frame tileid="140" duration="260" />
   <frame tileid="193" duration="260" />
  </animation>
 </tile>
 <tile id="133" type="solid">
  <animation>
   <frame tileid="133" duration="260" />
   <frame tileid="137" duration="260" />
   <frame tileid="141" duration="260" />
   <frame tileid="194" duration="260" />
  </animation>
 </tile>
 <tile id="134" type="solid">
  <animation>
   <frame tileid="134" duration="260" />
   <frame tileid="138" duration="260" />
   <frame tileid="142" duration="260" />
   <frame tileid="195" duration="260" />
  </animation>
 </tile>
 <tile id="135" type="solid" />
 <tile id="136" type="solid" />
 <tile id="137" type="solid" />
 <tile id="138" type="solid" />
 <tile id="139" type="solid" />
 <tile id="140" type="solid" />
 <tile id="141" type="solid" />
 <tile id="142" type="solid" />
 <tile id="147" type="solid">
  <animation>
   <frame tileid="147" duration="260" />
   <frame tileid="151" duration="260" />
   <frame tileid="155" duration="260" />
   <frame tileid="208" duration="260" />
  </animation>
 </tile>
 <tile id="148" type="solid">
  <animation>
   <frame tileid="148" duration="260" />
   <frame tileid="152" duration="260" />
   <frame tileid="156" duration="260" />
   <frame tileid="209" duration="260" />
  </animation>
 </tile>
 <tile id="149" type="solid">
  <animation>
   <frame tileid="149" duration="260" />
   <frame tileid="153" duration="260" />
   <frame tileid="157" duration="260" />
   <frame tileid="210" duration="260" />
  </animation>
 </tile>
 <tile id="150" type="solid">
  <animation>
   <frame tileid="150" duration="260" />
   <frame tileid="154" duration="260" />
   <frame tileid="158" duration="260" />
   <frame tileid="211" duration="260" />
  </animation>
 </tile>
 <tile id="151" type="solid" />
 <tile id="152" type="solid" />
 <tile id="153" type="solid" />
 <tile id="154" type="solid" />
 <tile id="155" type="solid" />
 <tile id="156" type="solid" />
 <tile id="157" type="solid" />
 <tile id="158" type="solid" />
 <tile id="163" type="solid">
  <animation>
   <frame tileid="163" duration="260" />
   <frame tileid="167" duration="260" />
   <frame tileid="171" duration="260" />
   <frame tileid="224" duration="260" />
  </animation>
 </tile>
 <tile id="164" type="solid">
  <animation>
   <frame tileid="164" duration="260" />
   <frame tileid="168" duration="260" />
   <frame tileid="172" duration="260" />
   <frame tileid="225" duration="260" />
  </animation>
 </tile>
 <tile id="165" type="solid">
  <animation>
   <frame tileid="165" duration="260" />
   <frame tileid="169" duration="260" />
   <frame tileid="173" duration="260" />
   <frame tileid="226" duration="260" />
  </animation>
 </tile>
 <tile id="166" type="solid">
  <animation>
   <frame tileid="166" duration="260" />
   <frame tileid="170" duration="260" />
   <frame tileid="174" duration="260" />
   <frame tileid="227" duration="260" />
  </animation>
 </tile>
 <tile id="167" type="solid" />
 <tile id="168" type="solid" />
 <tile id="169" type="solid" />
 <tile id="170" type="solid" />
 <tile id="171" type="solid" />
 <tile id="172" type="solid" />
 <tile id="173" type="solid" />
 <tile id="174" type="solid" />
 <tile id="177" type="solid" />
 <tile id="178" type="solid" />
 <tile id="179" type="solid" />
 <tile id="192" type="solid" />
 <tile id="193" type="solid" />
 <tile id="194" type="solid" />
 <tile id="195" type="solid" />
 <tile id="208" type="solid" />
 <tile id="209" type="solid" />
 <tile id="210" type="solid" />
 <tile id="211" type="solid" />
 <tile id="224" type="solid" />
 <tile id="225" type="solid" />
 <tile id="226" type="solid" />
 <tile id="227" type="solid" />
 <wangsets>
  <wangset name="path" type="corner" tile="-1">
   <wangcolor name="grass" color="#00ff00" tile="-1" probability="1" />
   <wangcolor name="path" color="#ff0000" tile="-1" probability="1" />
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="1" wangid="0,1,0,1,0,1,0,2" />
   <wangtile tileid="2" wangid="0,2,0,1,0,1,0,1" />
   <wangtile tileid="3" wangid="0,2,0,1,0,1,0,2" />
   <wangtile tileid="16" wangid="0,1,0,1,0,2,0,1" />
   <wangtile tileid="17" wangid="0,1,0,1,0,2,0,2" />
   <wangtile tileid="18" wangid="0,2,0,1,0,2,0,1" />
   <wangtile tileid="19" wangid="0,2,0,1,0,2,0,2" />
   <wangtile tileid="32" wangid="0,1,0,2,0,1,0,1" />
   <wangtile tileid="33" wangid="0,1,0,2,0,1,0,2" />
   <wangtile tileid="34" wangid="0,2,0,2,0,1,0,1" />
   <wangtile tileid="35" wangid="0,2,0,2,0,1,0,2" />
   <wangtile tileid="48" wangid="0,1,0,2,0,2,0,1" />
   <wangtile tileid="49" wangid="0,1,0,2,0,2,0,2" />
   <wangtile tileid="50" wangid="0,2,0,2,0,2,0,1" />
   <wangtile tileid="51" wangid="0,2,0,2,0,2,0,2" />
  </wangset>
  <wangset name="water" type="corner" tile="-1">
   <wangcolor name="grass" color="#00ff00" tile="-1" probability="1" />
   <wangcolor name="water" color="#ff0000" tile="-1" probability="1" />
   <wangtile tileid="115" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="116" wangid="0,1,0,1,0,1,0,2" />
   <wangtile tileid="117" wangid="0,2,0,1,0,1,0,1" />
   <wangtile tileid="118" wangid="0,2,0,1,0,1,0,2" />
   <wangtile tileid="131" wangid="0,1,0,1,0,2,0,1" />
   <wangtile tileid="132" wangid="0,1,0,1,0,2,0,2" />
   <wangtile tileid="133" wangid="0,2,0,1,0,2,0,1" />
   <wangtile tileid="134" wangid="0,2,0,1,0,2,0,2" />
   <wangtile tileid="147" wangid="0,1,0,2,0,1,0,1" />
   <wangtile tileid="148" wangid="0,1,0,2,0,1,0,2" />
   <wangtile tileid="149" wangid="0,2,0,2,0,1,0,1" />
   <wangtile tileid="150" wangid="0,2,0,2,0,1,0,2" />
   <wangtile tileid="163" wangid="0,1,0,2,0,2,0,1" />
   <wangtile tileid="164" wangid="0,1,0,2,0,2,0,2" />
   <wangtile tileid="165" wangid="0,2,0,2,0,2,0,1" />
   <wangtile tileid="166" wangid="0,2,0,2,0,2,0,2" />
  </wangset>
  <wangset name="darkness" type="corner" tile="-1">
   <wangcolor name="wall" color="#00ff00" tile="-1" probability="1" />
   <wangcolor name="darkness" color="#ff0000" tile="-1" probability="1" />
   <wangtile tileid="4" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="5" wangid="0,1,0,1,0,1,0,2" />
   <wangtile tileid="6" wangid="0,2,0,1,0,1,0,1" />
   <wangtile tileid="7" wangid="0,2,0,1,0,1,0,2" />
   <wangtile tileid="20" wangid="0,1,0,1,0,2,0,1" />
   <wangtile tileid="21" wangid="0,1,0,1,0,2,0,2" />
   <wangtile tileid="22" wangid="0,2,0,1,0,2,0,1" />
   <wangtile tileid="23" wangid="0,2,0,1,0,2,0,2" />
   <wangtile tileid="36" wangid="0,1,0,2,0,1,0,1" />
   <wangtile tileid="37" wangid="0,1,0,2,0,1,0,2" />
   <wangtile tileid="38" wangid="0,2,0,2,0,1,0,1" />
   <wangtile tileid="39" wangid="0,2,0,2,0,1,0,2" />
   <wangtile tileid="52" wangid="0,1,0,2,0,2,0,1" />
   <wangtile tileid="53" wangid="0,1,0,2,0,2,0,2" />
   <wangtile tileid="54" wangid="0,2,0,2,0,2,0,1" />
   <wangtile tileid="55" wangid="0,2,0,2,0,2,0,2" />
  </wangset>
 </wangsets>
</tileset>
