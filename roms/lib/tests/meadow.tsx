<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="meadow" tilewidth="16" tileheight="16" tilecount="6" columns="6">
 <image source="meadow.png" width="96" height="16"/>
 <tile id="0" type="solid"/>
 <tile id="1">
  <objectgroup><object x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup>
 </tile>
 <tile id="2" type="one_way"/>
 <tile id="3" type="ladder"/>
</tileset>
