<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.10" name="cavern_tiles" tilewidth="16" tileheight="16" tilecount="144" columns="16">
 <image source="cavern_tiles.png" width="256" height="144" />
 <tile id="1" type="solid" />
 <tile id="2" type="solid" />
 <tile id="3" type="solid" />
 <tile id="5" type="solid" />
 <tile id="8" type="solid">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="9" type="solid">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="12" type="solid">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="13" type="solid">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="14" type="solid">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="15" type="solid">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="17" type="solid" />
 <tile id="18" type="solid" />
 <tile id="19" type="solid" />
 <tile id="21" type="solid" />
 <tile id="23" type="solid">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="24" type="solid" />
 <tile id="25" type="solid" />
 <tile id="26" type="solid">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="28" type="solid" />
 <tile id="29" type="solid" />
 <tile id="30" type="solid" />
 <tile id="31" type="solid" />
 <tile id="33" type="solid" />
 <tile id="34" type="solid" />
 <tile id="35" type="solid" />
 <tile id="37" type="solid" />
 <tile id="39" type="solid" />
 <tile id="40" type="solid" />
 <tile id="41" type="solid" />
 <tile id="42" type="solid" />
 <tile id="65" type="solid" />
 <tile id="66" type="solid" />
 <tile id="67" type="solid" />
 <tile id="69" type="solid" />
 <tile id="80" type="solid" />
 <tile id="81" type="solid" />
 <tile id="82" type="one_way" />
 <tile id="83" type="one_way" />
 <tile id="84" type="one_way" />
 <tile id="85" type="ladder" />
 <tile id="86" type="sharp">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="1,8 15,8 15,16 1,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="87">
  <animation>
   <frame tileid="87" duration="150" />
   <frame tileid="88" duration="150" />
   <frame tileid="89" duration="150" />
   <frame tileid="90" duration="150" />
  </animation>
 </tile>
 <tile id="103" type="deadly">
  <animation>
   <frame tileid="103" duration="150" />
   <frame tileid="104" duration="150" />
   <frame tileid="105" duration="150" />
   <frame tileid="106" duration="150" />
  </animation>
 </tile>
 <tile id="130" type="solid" />
 <tile id="131" type="solid" />
</tileset>
